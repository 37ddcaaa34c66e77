version: 1
flow: one-step
description: A step that is called off is no pass.
params: { step: decision }
steps:
  - fire: cancel
    expect: { outcome: fail }
