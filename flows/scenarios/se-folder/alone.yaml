version: 1
flow: se-folder
description: By itself the base has nothing to do.
expect: { outcome: pass }
steps: []
