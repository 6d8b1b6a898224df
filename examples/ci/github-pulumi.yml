# Previews a pull request under the pack, and deploys the main branch under it.
name: Clusters
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
# Two updates at the same moment would not see each other's addresses.
concurrency: clusters-${{ github.ref }}
jobs:
  pulumi:
    runs-on: ubuntu-latest
    env:
      PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: pulumi/actions@v6
      # Sign in to Google Cloud here, as for any preview of the stack.
      - if: github.event_name == 'pull_request'
        run: pulumi preview --stack production --policy-pack node_modules/gkeonprem-policy
      - if: github.event_name == 'push'
        run: pulumi up --yes --stack production --policy-pack node_modules/gkeonprem-policy
