version: 1
flow: triage
description: One fire starts roadmap, where destructive commands are still refused.
steps:
  - fire: roadmap
    expect: { state: roadmap }
  - shell: git push --force
    expect: { refused: true }
