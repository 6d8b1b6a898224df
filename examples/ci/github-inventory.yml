# Deploys a stack under the pack, then brings the stack's entries in the committed inventory up to date.
name: Deploy
on:
  push:
    branches: [main]
permissions:
  contents: write
# Two deployments must not push the inventory at once.
concurrency: inventory
jobs:
  deploy:
    runs-on: ubuntu-latest
    env:
      PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: main
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: pulumi/actions@v6
      # Sign in to Google Cloud here, as for any update of the stack.
      - name: Configure the pack
        run: npx --no -- gkeonprem-policy config policy.json --inventory inventory.json > enforced.json
      - name: Deploy
        id: deploy
        run: >-
          pulumi up --yes --stack production
          --policy-pack node_modules/gkeonprem-policy --policy-pack-config enforced.json
      # An update that failed may have created some clusters all the same.
      - name: Refresh the inventory
        if: ${{ !cancelled() && steps.deploy.outcome != 'skipped' }}
        run: |
          pulumi stack export --stack production --file stack.json
          npx --no -- gkeonprem-policy inventory stack.json --update inventory.json
          git add inventory.json
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com commit -m "Refresh the inventory"
          git pull --rebase
          git push
