version: 1
name: hands-off
description: The agent changes no test or source in the present state, unless the person accepts it.
exports: [untouched, note_accepted]

guards:
  untouched:
    expr: len(work.files) == 0
    message:
      all:
        - "{{ run.state }} changes no test or source."
        - { if: len(work.named) > 0, text: "Put back {{ join(work.named, ', ') }}: your own lines only." }
        - if: len(work.unsure) > 0
          text: >-
            {{ join(work.unsure, ", ") }} changed during your commands, perhaps by the person: leave that, and ask them.
        - They can accept it by replying "approve".

actions:
  note_accepted:
    - note:
        - if: not untouched
          text: "Accepted, though changed during {{ run.state }}: {{ join(take(work.files, 10), ', ') }}"

let:
  work: authorship(run.state)
