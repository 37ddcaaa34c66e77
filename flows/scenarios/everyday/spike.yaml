version: 1
flow: everyday
as_default: true
description: A spike that is thrown away runs no test and leaves nothing open.
steps:
  - write: { spike.go: try }
  - shell: rm spike.go
    changes: { spike.go: null }
  - stop: {}
    expect: { outcome: pass, refused: false }
