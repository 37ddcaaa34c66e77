version: 1
description: With no open task there is nothing to pass.
flow: subagents
expect: { outcome: fail }
steps: []
