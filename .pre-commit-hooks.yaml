- id: gkeonprem-policy
  name: gkeonprem-policy
  description: Checks the repository's Google Distributed Cloud cluster files as one fleet.
  language: node
  entry: gkeonprem-policy check
  # A folder in place of the staged files: a conflict may be with a file that did not change,
  # and `check` passes over unrelated files only in a folder.
  args: ["."]
  pass_filenames: false
  require_serial: true
  files: (?i)\.(ya?ml|jsonl?)$
