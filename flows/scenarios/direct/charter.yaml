version: 1
flow: direct
description: With claude-charter present its rules apply instead, but the file limit stays.
files: { .claude/knowledge/charter/principles.md: rules }
tests: empty
steps:
  - shell: git push --force
    expect: { refused: false }
  - shell: git push --force-with-lease
    expect: { refused: false, confirm: false }
  - write: { a: a, b: b, c: c, d: d }
    expect: { refused: true }
