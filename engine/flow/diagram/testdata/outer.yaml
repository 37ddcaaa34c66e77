name: outer
guards: { planned: 'exists("plan.md")' }
events: { approve: { by: human }, drop: { by: human } }
on: { drop: end }
initial: plan
states:
  plan:
    on:
      hook.stop: { if: planned, to: build }
      approve: build
  build:
    flow: inner
    on: { flow.pass: polish }
  polish:
    flow: inner
    on: { flow.fail: plan }
  end: { final: partial }
