version: 1
flow: triage
description: One fire starts light, where destructive commands are still refused.
steps:
  - fire: light
    expect: { state: light }
  - shell: git push --force
    expect: { refused: true }
