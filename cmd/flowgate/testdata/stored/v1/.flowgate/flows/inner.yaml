version: 1
name: inner
params: { goal: 1 }
vars: { count: 0, names: [], held: "" }
let:
  todo: checklist("TODO.md")
guards:
  finished: { expr: todo.complete and vars.count >= params.goal, message: "Counted {{ vars.count }} of {{ params.goal }}." }
events:
  add: { data: { name: { type: string } } }
initial: build
states:
  build:
    instructions: Finish the list.
    remind: "{{ len(todo.open) }} open"
    stop: block
    on:
      add:
        do:
          - set: { count: "{{ vars.count + 1 }}", names: "{{ concat(vars.names, [event.data.name]) }}", held: "{{ keep(changed()) }}" }
      hook.stop: { require: [finished, 'fresh("review.json")'], to: done }
  done: { final: pass }
