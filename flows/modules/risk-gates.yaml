version: 1
name: risk-gates
description: What a plan marks as hard to undo waits for the person, and meanwhile the agent only reads.
exports: [waiting, ahead, only_reads, instructions, ask, stop_waiting, clear]

params:
  plan: { type: string, description: The plan. }
  task: { default: "", description: "The id of the task that is about to begin. With none, the whole plan is." }
  phase: { type: string, description: What the record calls the phase. }
  record: { type: string, description: The file that holds the risk while it waits. }

vars:
  waiting: false

guards:
  ahead: len(gates) > 0
  only_reads:
    expr: >-
      len(event.writes) == 0 and all(calls(event.command),
        .program in ["cd", "pwd", "echo", "ls", "cat", "head", "tail", "grep", "rg", "wc", "flowgate"]
        or .program == "git" and first(.operands) in ["status", "diff", "log", "show"])
    message: Only reading is allowed until the person replies "confirm". Show them the risks, and stop.

actions:
  ask:
    - set: { waiting: true }
    - write: { path: "{{ params.record }}", text: "{{ toJSON(pending) }}\n" }
    - notify:
        - { if: params.task == "", text: "The plan has risks for you to confirm:\n{{ listed }}" }
        - text: "The next task has risks for you to confirm:\n{{ listed }}"
  stop_waiting: [set: { waiting: false }]
  clear: [stop_waiting, remove: "{{ params.record }}"]

let:
  the_plan: plan(params.plan)
  gates:
    - { if: params.task == "", value: the_plan.gates }
    - value: flatten(map(filter(the_plan.tasks, .id == params.task), .gates))
  pending: >-
    {phase: params.phase, task: gates[0].task, kind: gates[0].kind, confirmation_prompt: gates[0].confirmation,
     created: timestamp()}
  listed: >-
    join(map(gates, "- " + (.task > 0 ? "Task " + the_plan.tasks[.task - 1].id + ": " : "")
                    + join(filter([.kind, .reason, .confirmation], # != ""), " — ")), "\n")
  subject: [{ if: params.task == "", text: the plan }, { text: the task that is about to begin }]
  instructions:
    all:
      - Show the person the risks of {{ subject }}, and stop.
      - "Only the reply \"confirm\" passes them; \"replan\" reopens the plan.\n{{ listed }}"
