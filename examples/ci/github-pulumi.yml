# Checks a Pulumi preview, with the replacements and deletions that a policy pack is not shown.
name: Cluster policy
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: pulumi/actions@v6
      # Sign in to Google Cloud here, as for any preview of the stack.
      - name: Preview
        env:
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
        run: pulumi preview --stack production --json --show-sames > preview.json
      - name: Check
        run: >-
          npx --no -- gkeonprem-policy check preview.json
          --format github --format "markdown=$GITHUB_STEP_SUMMARY"
