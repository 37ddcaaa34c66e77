version: 1
name: outer
params: { label: none, size: { type: int } }
vars: { rounds: 0 }
artifacts: [TODO.md, review.json, notes.log]
deny: { write: ["migrations/**"], shell: [git push], tools: [WebFetch] }
events:
  approve: { by: human, phrases: [ship it] }
initial: work
states:
  work:
    flow: inner
    with: { goal: "{{ params.size }}" }
    on:
      flow.pass:
        do:
          - set: { rounds: "{{ event.data.count }}" }
          - write: { path: notes.log, text: "{{ params.label }}\n", append: true }
        to: signoff
  signoff:
    on:
      approve: { require: 'command("lint").ok', to: done }
  done: { final: pass }
invariants:
  - { reach: done, only_via: signoff }
