version: 1
flow: direct
description: A project without tests finishes, and the person is told.
params: { commit: false }
tests: no_runner
steps:
  - write: { index.html: hello }
  - stop: {}
    expect: { outcome: pass, notifies: "no test runner was found: index.html" }
