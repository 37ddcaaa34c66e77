version: 1
flow: guardrails
description: By itself the base has nothing to do.
expect: { outcome: pass }
steps: []
