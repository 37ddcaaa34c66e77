version: 1
flow: everyday
as_default: true
description: A typo in the manual runs no test.
steps:
  - write: { README.md: Tides }
  - stop: {}
    expect: { outcome: pass, notifies: "pass. 1 file; no tests ran." }
