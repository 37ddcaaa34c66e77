version: 1
name: guardrails
description: A base for other flows to extend. It refuses destructive commands.

let:
  # The agent's scratch. A name after ** counts only in the project.
  disposable: >-
    ["**/{node_modules,dist,build,target,out,obj,tmp,coverage,htmlcov,__pycache__,venv,*.egg-info,*.pyc,.DS_Store}/**",
    "**/.{*cache,venv,tox,next,nuxt,turbo,vite,svelte-kit,gradle,coverage}/**",
    "{bin,_build,_site,$TMPDIR/*,$?TMPDIR…?/*}/**", "{/private,}/{tmp,var/tmp,var/folders/*/*/T}/*/**"]
  # The work files that a tool call changes. Clearing a build folder is no change.
  work_writes: 'work(event.command == "" ? event.writes : outside(event.writes, disposable))'

  ran_commit: event.command contains "commit" and git_commits
  git_commits: any(calls(event.command), .program == "git" and "commit" in .operands)

  # A glance that spares most shell calls the closer look.
  suspect: >-
    any(["push", "reset", "clean", "branch", "tag", "rm", "drop", "truncate", "checkout", "restore", "switch", "clear", "delete", "rimraf"],
    lower(event.command) contains #)
  # claude-charter has rules of its own for what destroys.
  judged: suspect and not exists(".claude/knowledge/charter")

  # Refused: what destroys more than the agent's own work, and is seldom meant.
  destructive: 'judged ? flatten([destructive_git, destructive_rm, destructive_sql]) : []'
  destructive_git: >-
    concat(calls(event.command, "git push --force", "git push --mirror", "git push --prune", "git stash clear"),
    filter(calls(event.command, "git push"), any(.operands, # startsWith "+"))) | map(.text)
  destructive_rm: deletes(event.command, disposable) | filter(not .ignored) | map(.text)
  destructive_sql: >-
    sql_calls | filter(.text + " " + .input matches "(?i)\\bdrop\\s+(table|schema|database)\\b|\\btruncate\\s+[^\\s(]")
    | map(.text + (.input == "" ? "" : " # with SQL that drops or truncates"))
  # The client may stand behind another program, as in `docker exec db psql`.
  sql_calls: >-
    concat(calls(event.command, sql_clients),
    filter(calls(event.command, "docker", "docker-compose", "podman", "kubectl", "ssh"), any(.operands, split(#, " ")[0] in sql_clients)))
  sql_clients: >-
    ["psql", "pgcli", "mysql", "mariadb", "mycli", "sqlite3", "sqlite", "duckdb", "sqlcmd", "sqlplus",
    "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "usql", "bq"]

  # Refused: a commit or a push with the project's hooks switched off.
  unhooked: 'any(["HUSKY", "LEFTHOOK", "ooksPath", "ookspath"], event.command contains #) ? unhooked_git : []'
  unhooked_git: >-
    calls(event.command, "git commit", "git push")
    | filter(.env.HUSKY == "0" or .env.HUSKY_SKIP_HOOKS != "" or .env.LEFTHOOK in ["0", "false"] or lower(.value("-c")) contains "core.hookspath")
    | map(.text + " # with git's hooks switched off")

  # Put to the person each time, since what would be lost changes.
  losing_work: 'judged ? flatten([discarding_work, deleting_ignored, dropping_stash]) : []'
  discarding_work: >-
    discards(event.command, disposable) | map(.text + " # discards " + (list_of(.paths, 3) ?: "work that may not be the agent's"))
  deleting_ignored: >-
    deletes(event.command, disposable) | filter(.ignored) | map(.text + " # git has no copy of ignored files")
  dropping_stash: calls(event.command, "git stash drop") | map(.text)

  # Put to the person once: what people often ask for on purpose.
  changing_refs: 'judged ? flatten([leased_pushes, deleting_refs]) : []'
  leased_pushes: calls(event.command, "git push --force-with-lease") | map(.text)
  deleting_refs: >-
    concat(calls(event.command, "git branch -D", "git branch -d -f", "git branch -d --force", "git tag -d", "git push -d"),
    filter(calls(event.command, "git push"), any(.operands, # matches "^:."))) | map(.text)

deny:
  shell: ["{{ destructive }}", "{{ unhooked }}", git commit --no-verify, git push --no-verify]
confirm:
  shell: ["{{ losing_work }}"]
  once: ["{{ changing_refs }}"]

initial: done
states:
  done: { final: pass }
