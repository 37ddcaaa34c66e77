version: 1
description: Judge a command by what it would destroy. The agent's own work and scratch are its own.

let:
  # The agent's scratch. A name after ** counts only in the project.
  disposable: >-
    ["**/{node_modules,dist,build,target,out,obj,tmp,coverage,htmlcov,__pycache__,venv,*.egg-info,*.pyc,.DS_Store}/**",
    "**/.{*cache,venv,tox,next,nuxt,turbo,vite,svelte-kit,gradle,coverage}/**",
    "{bin,_build,_site,$TMPDIR/*,$?TMPDIR…?/*}/**", "{/private,}/{tmp,var/tmp,var/folders/*/*/T}/*/**",
    "{?:,/?}/Users/*/AppData/Local/Temp/*/**"]
  # claude-charter has rules of its own for what destroys. Any clone could bring its folder, so the project must be allowed.
  without_charter: not (exists(".claude/knowledge/charter") and project_allowed())

rules:
  # What is seldom meant is refused.
  force-push:
    deny: { shell: [git push] }
    if: >-
      without_charter and
      any(calls(), any(.options, # in ["--force", "--mirror", "--prune"]) or any(.operands, # startsWith "+"))
    message: This can overwrite what others pushed. After a rebase, use --force-with-lease.
  delete-files:
    deny: { shell: [rm, rimraf, find] }
    if: without_charter and any(deletes(event.command, disposable), not .ignored)
    message: >-
      {{ deletes(event.command, disposable) | map(.paths) | flatten() | list_of() }} may hold more than your own work.
      If it is to go, `git rm -r` removes what git can bring back.
  clear-stash:
    deny: { shell: [git stash clear] }
    if: without_charter
    message: The stash may hold the person's work.
  drop-data:
    deny:
      shell: [psql, pgcli, mysql, mariadb, mycli, sqlite3, sqlite, duckdb, sqlcmd, sqlplus,
        clickhouse, clickhouse-client, cockroach, cqlsh, snowsql, usql, bq,
        docker, docker-compose, podman, kubectl, ssh] # these five may run a client
    if: >-
      without_charter and any(calls(),
      .text + " " + .input matches `(?i)\bdrop\s+(table|schema|database)\b|\btruncate\s+[^\s(]` and
      (not (.program matches "^(docker|podman|kubectl|ssh)") or
      any(.operands, # matches `^(\w*sql\w*|pgcli|mycli|mariadb|duckdb|clickhouse\S*|cockroach|cqlsh|bq)( |$)`)))
    message: SQL that drops or truncates is the person's to run.
  skip-hooks:
    deny: { shell: [git commit, git push] }
    if: >-
      any(calls(), "--no-verify" in .options or lower(.value("-c")) contains "core.hookspath"
      or .env.HUSKY == "0" or .env.HUSKY_SKIP_HOOKS != "" or .env.LEFTHOOK in ["0", "false"])
    message: Leave the project's git hooks on, and mend what they report.

  # What would lose the person's work is put to them each time.
  discard-work:
    confirm: { shell: [git reset, git restore, git checkout, git switch, git rm, git clean, rm] }
    if: without_charter and len(discards(event.command, disposable)) > 0
    message: >-
      This discards
      {{ (discards(event.command, disposable) | map(.paths) | flatten() | list_of())
      ?: "work that may not be the agent's" }}.
  delete-ignored:
    confirm: { shell: [rm, rimraf, find] }
    if: without_charter and any(deletes(event.command, disposable), .ignored)
    message: Git has no copy of {{ deletes(event.command, disposable) | map(.paths) | flatten() | list_of() }}.
  drop-stash:
    confirm: { shell: [git stash drop] }
    if: without_charter
    message: The stash may hold the person's work.

  # What people often ask for on purpose is put to them once.
  leased-push:
    confirm: { once: [git push --force-with-lease] }
    if: without_charter
    message: This rewrites a pushed branch.
  delete-ref:
    confirm: { once: [git branch -D, git branch -d -f, git branch -d --force, git tag -d] }
    if: without_charter
    message: This deletes a branch or a tag.
  delete-remote-ref:
    confirm: { once: [git push] }
    if: >-
      without_charter and any(calls(), "--delete" in .options or any(.operands, # matches "^:."))
    message: This deletes a branch or a tag on the remote.
