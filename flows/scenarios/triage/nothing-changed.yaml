version: 1
flow: triage
as_default: true
description: A subagent does not choose, and a choice that led to no change leaves nothing open.
steps:
  - prompt: Tidy up, if there is anything to tidy.
  - event: hook.subagent_start
    agent: Explore
    expect: { omits: flowgate }
  - shell: flowgate fire direct
    agent: Explore
    expect: { refused: true, says: "the main agent's to send" }
  - fire: chore
  - stop: {}
    expect: { outcome: pass }
