name: Does it still fit Velog?

# It asks the live Velog with no sign-in, and writes nothing there.
on:
  schedule:
    - cron: '17 21 * * *'
  workflow_dispatch:

permissions:
  contents: read
  issues: write

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - run: npm ci
      - name: Check, and once more after five minutes if that fails
        id: check
        shell: bash
        run: |
          check() { npm run --silent check:live 2>&1 | tee "$RUNNER_TEMP/report.txt"; }
          check || { sleep 300 && check; }
      - name: Open an issue, unless one is open
        if: failure() && steps.check.outcome == 'failure'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TITLE: The daily check against Velog fails
        run: |
          if [ "$(gh issue list --search "in:title \"$TITLE\"" --json number --jq length)" = 0 ]; then
            sed 's/^/    /' "$RUNNER_TEMP/report.txt" | gh issue create --title "$TITLE" --body-file -
          fi
