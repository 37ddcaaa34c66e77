# A stricter built-in. It has the name of the flow that it extends, so in this
# project `flowgate start checklist` means this one.
version: 1
name: checklist
extends: checklist
description: The checklist, finished only with passing tests and a commit for each item.
guards:
  tested: tests().status == "passed"
  one_commit_each:
    expr: len(commits()) >= todo.done - vars.ticked_before
    message: Commit each item on its own. {{ todo.done - vars.ticked_before }} were ticked, in {{ len(commits()) }} commits.
vars:
  ticked_before: 0
deny:
  shell: [git push --force, git commit --no-verify]
confirm:
  write: [go.mod]
initial: count
states:
  count:
    always:
      do: [set: { ticked_before: "{{ todo.done }}" }]
      to: work
  work:
    on:
      hook.stop:
        require+: [one_commit_each, tested]
