# Checks the bmctl and gkectl files in clusters/ against the base branch, and uploads to code scanning.
name: Cluster policy
on: pull_request
permissions:
  actions: read
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Check out the base
        # HEAD is the merge of the pull request, so its first parent is the base branch.
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^
          mkdir -p "$RUNNER_TEMP/base/clusters"
      - name: Check
        run: >-
          npx --no -- gkeonprem-policy check clusters --previous "$RUNNER_TEMP/base/clusters"
          --format github --format sarif=policy.sarif
      - if: ${{ !cancelled() && hashFiles('policy.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: policy.sarif
