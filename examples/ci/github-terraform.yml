# Plans the configuration in infra/ without cloud credentials, then annotates and comments on the pull request.
name: Cluster policy
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_wrapper: false
      - name: Plan from an empty state
        working-directory: infra
        env:
          # The provider wants a token, but plans a new cluster without using it.
          GOOGLE_OAUTH_ACCESS_TOKEN: made-up
        run: |
          printf 'terraform {\n  backend "local" {}\n}\n' > ci_override.tf
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - name: Check
        run: >-
          npx --no -- gkeonprem-policy check infra/plan.json --source infra
          --format github --format markdown=comment.md
      - name: Comment
        # A fork's token cannot write comments.
        if: ${{ !cancelled() && hashFiles('comment.md') != '' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
