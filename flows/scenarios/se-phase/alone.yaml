version: 1
flow: se-phase
description: By itself the base has nothing to do.
expect: { outcome: pass }
steps: []
