name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']
  # A rehearsal: it packages and tests, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

env:
  VELOG_VSIX: velog-writer.vsix

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 22, package-manager-cache: false }
      - run: npm ci
      - if: github.event_name == 'push'
        run: npx tsx test/release/check-tag.ts "$GITHUB_REF_NAME"
      # The bundled libraries are development dependencies, so nothing is omitted.
      - run: (npm audit --json || true) | npx tsx test/release/audit.ts
      - run: npm run package
      - uses: actions/upload-artifact@v7
        with: { name: vsix, path: '${{ env.VELOG_VSIX }}', if-no-files-found: error }
      # npm does not read package.nls.json.
      - run: npm pkg set description="$(node -p "require('./server.json').description")"
      # Only an install from Git needs it, and npm warns of any package that has it.
      - run: npm pkg delete scripts.prepare
      - run: npm pack
      - uses: actions/upload-artifact@v7
        with: { name: npm, path: 'velog-writer-*.tgz', if-no-files-found: error }
      - uses: actions/upload-artifact@v7
        with: { name: mcp-registry, path: server.json, if-no-files-found: error }

  test:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 22, package-manager-cache: false }
      - uses: actions/download-artifact@v8
        with: { name: vsix }
      - uses: actions/download-artifact@v8
        with: { name: npm, path: '${{ runner.temp }}' }
      - name: Install the npm package, and start it
        working-directory: ${{ runner.temp }}
        run: npm install --global ./velog-writer-*.tgz && velog-writer --version
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: .ci/run && xvfb-run -a npm run test:desktop
      # code-server does not run on Windows, so these two get the suite that runs in desktop VS Code.
      - if: runner.os != 'Linux'
        run: npm ci && npm run test:unit && npm run test:gates && npm run test:desktop

  # The jobs that may publish check nothing out, and run none of the project's dependencies.
  marketplace:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    environment: release
    permissions: { id-token: write }
    steps:
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - uses: actions/download-artifact@v8
        with: { name: vsix }
      - uses: azure/login@v3
        with:
          client-id: ${{ vars.AZURE_CLIENT_ID }}
          tenant-id: ${{ vars.AZURE_TENANT_ID }}
          allow-no-subscriptions: true
      - name: Show the id to add as a member of the publisher
        run: >-
          az rest --url https://app.vssps.visualstudio.com/_apis/profile/profiles/me
          --resource 499b84ac-1321-427f-aa17-267ca6975798 --query id
      - run: npx --yes @vscode/vsce@4.1.1 publish --azure-credential --skip-duplicate --packagePath "$VELOG_VSIX"

  open-vsx:
    needs: marketplace
    runs-on: ubuntu-latest
    environment: release
    permissions: { id-token: write }
    steps:
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - uses: actions/download-artifact@v8
        with: { name: vsix }
      # With no OVSX_PAT secret, this uses trusted publishing.
      - run: npx --yes ovsx@1.4.0 publish --skip-duplicate --packagePath "$VELOG_VSIX"
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}

  npm:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    environment: release
    permissions: { id-token: write }
    steps:
      # Trusted publishing needs npm 11.5.1 or later, which Node 22 does not bring.
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/download-artifact@v8
        with: { name: npm }
      - name: Publish, unless this version is already there
        run: |
          version="${GITHUB_REF_NAME#v}"
          if [ "$(npm view "velog-writer@$version" version 2>/dev/null)" != "$version" ]; then
            npm publish "./velog-writer-$version.tgz"
          fi

  # The registry refuses old releases of its tool, so that is not pinned. The job stays out of the `release`
  # environment, so that its token cannot publish anywhere else.
  mcp-registry:
    needs: npm
    runs-on: ubuntu-latest
    permissions: { id-token: write }
    steps:
      - uses: actions/download-artifact@v8
        with: { name: mcp-registry }
      - run: |
          curl --fail --location --remote-name \
            https://github.com/modelcontextprotocol/registry/releases/latest/download/mcp-publisher_linux_amd64.tar.gz
          tar -xzf mcp-publisher_linux_amd64.tar.gz mcp-publisher
      - run: ./mcp-publisher login github-oidc && ./mcp-publisher publish
