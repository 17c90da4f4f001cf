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
      # All that is bundled comes from `dependencies`.
      - run: npm audit --omit=dev
      - run: npm run package
      - uses: actions/upload-artifact@v7
        with: { name: vsix, path: '${{ env.VELOG_VSIX }}', if-no-files-found: error }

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
