version: 1
flow: triage
description: One fire starts diagnose, where destructive commands are still refused.
steps:
  - fire: diagnose
    expect: { state: diagnose }
  - shell: git push --force
    expect: { refused: true }
