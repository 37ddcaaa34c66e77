version: 1
description: The tag is made only after the notes, the commit, the tests and the person's word.
flow: release
params: { version: 1.4.0 }
files: { VERSION: "1.3.2\n", CHANGELOG.md: "## 1.3.2\n" }
commands: { clean: 0 }
tests: { passed: [TestParse] }
steps:
  - write: { VERSION: "1.4.0\n" }
  - stop: {}
    expect: { refused: true, says: CHANGELOG.md has no heading }
  - write: { CHANGELOG.md: "## 1.4.0\n\nFaster.\n\n## 1.3.2\n" }
  - stop: {}
    expect: { refused: true, says: Commit everything }
  - commit: "chore(release): 1.4.0"
  - shell: git tag v1.4.0
    expect: { refused: true }
  - stop: {}
    expect: { state: ready }
  - fire: publish
    expect: { refused: true }
  - runs: { git tag: { code: 128, tail: "fatal: tag 'v1.4.0' already exists" } }
    prompt: Ship it!
    expect: { state: ready, says: already exists }
  - runs: { git tag: 0 }
    prompt: Ship it!
    expect: { outcome: pass, ran: git tag -a, notifies: Tagged v1.4.0 }
