version: 1
description: A change that no policy could foresee is still found.
flow: release
params: { version: 1.4.0 }
files: { main.go: "package main\n" }
steps:
  - write: { main.go: "package main // a last fix\n" }
    expect: { refused: true }
  - write: { VERSION: "1.4.0\n", CHANGELOG.md: "## 1.4.0\n" }
  - shell: make generate
    changes: { main.go: "package main // generated\n" }
  - stop: {}
    expect: { refused: true, says: Restore main.go }
  - approve: cancel
    expect: { outcome: fail }
