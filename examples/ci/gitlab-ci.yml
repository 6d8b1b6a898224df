# Checks the bmctl and gkectl files in clusters/ against the merge request's base.
cluster-policy:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # Code Quality compares a merge request's report with that of the default branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
  script:
    - npm ci
    - base=$(mktemp -d)
    - git worktree add --detach "$base" "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}"
    - mkdir -p "$base/clusters"
    - >-
      npx --no -- gkeonprem-policy check clusters --previous "$base/clusters"
      --format gitlab=code-quality.json --format junit=policy.xml --format html=policy.html
  artifacts:
    when: always
    paths: [policy.html]
    reports:
      codequality: code-quality.json
      junit: policy.xml
