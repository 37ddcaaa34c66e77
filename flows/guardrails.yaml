version: 1
name: guardrails
description: A base for other flows to extend. It refuses destructive commands.
include: [guardrails]

let:
  # The work files that a tool call changes. Clearing a build folder is no change.
  work_writes: 'work(event.command == "" ? event.writes : outside(event.writes, disposable))'

  ran_commit: event.command contains "commit" and git_commits
  git_commits: any(calls(event.command), .program == "git" and "commit" in .operands)

initial: done
states:
  done: { final: pass }
