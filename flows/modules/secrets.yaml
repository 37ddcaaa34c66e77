version: 1
name: secrets
description: Notices a tool call that holds a private key or a well-known kind of token.
exports: [in_call]

guards:
  # The first test spares most calls the pattern.
  in_call: 'any(signs, content contains #) and content matches pattern'

let:
  content: event.text + event.command
  signs: '["PRIVATE KEY", "AKIA", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "xox", "sk-"]'
  pattern: '`-----BEGIN [A-Z ]*PRIVATE KEY|\b(AKIA[0-9A-Z]{16}|gh[pousr]_\w{36}|xox[bp]-\d|sk-[\w-]{32})`'
