version: 1
name: guardrails
description: A base for other flows to extend. It refuses destructive commands.

let:
  # Where `rm -rf` is at home.
  disposable: >-
    ["**/{node_modules,dist,build,target,out,obj,tmp,coverage,htmlcov,__pycache__,venv,*.egg-info,*.pyc}/**",
    "**/.{*cache,venv,tox,next,nuxt,turbo,vite,svelte-kit,gradle,coverage}/**",
    "{bin,_build,$TMPDIR/*,$?TMPDIR…?/*,/tmp/*}/**", "{/private,}/var/folders/*/*/T/*/**", "**/$(mktemp)/**"]
  # The work files that a tool call changes. Clearing a build folder is no change.
  work_writes: 'work(event.command == "" ? event.writes : outside(event.writes, disposable))'

  ran_commit: event.command contains "commit" and git_commits
  git_commits: any(calls(event.command), .program == "git" and "commit" in .operands)

  # The commands of this shell call that destroy something. claude-charter has rules of its own.
  destructive: >-
    suspect and not exists(".claude/knowledge/charter") ? flatten([destructive_git, destructive_rm, destructive_sql]) : []
  # A glance that spares most shell calls the closer look.
  suspect: 'any(["push", "reset", "clean", "branch", "tag", "rm", "drop", "truncate"], lower(event.command) contains #)'
  destructive_git: >-
    calls(event.command) | filter(.program == "git" and len(.operands) > 0) | filter(
      let verb = .operands[0]; let options = .options;
      verb == "push" ? any(options, # matches "^--(force$|delete|mirror|prune)") or any(.operands, # matches "^[+:].")
      : verb == "reset" ? "--hard" in options
      : verb == "clean" ? "--force" in options and none(options, # in ["-n", "--dry-run"])
      : verb == "branch" ? "-D" in options or "--delete" in options and any(options, # in ["-f", "--force"])
      : verb == "tag" and "--delete" in options
    ) | map(.text)
  destructive_rm: >-
    calls(event.command) | filter(.program == "rm" and "--recursive" in .options and "--force" in .options)
    | filter(len(outside(.paths, disposable)) > 0 or any(.paths, # matches all_of_tmp)) | map(.text)
  all_of_tmp: '`^(/private)?/(tmp|var/tmp|var/folders/[^/]+/[^/]+/T)(/\*|/\$\{1\})?$`'
  # The client may stand behind another program, as in `docker exec db psql`.
  destructive_sql: >-
    calls(event.command)
    | filter(.program in sql_clients or .program in ["docker", "docker-compose", "podman", "kubectl", "ssh"]
      and any(.operands, split(#, " ")[0] in sql_clients))
    | filter(.text + " " + .input matches "(?i)\\bdrop\\s+(table|schema|database)\\b|\\btruncate\\s+[^\\s(]")
    | map(.text + (.input == "" ? "" : " # with SQL that drops or truncates"))
  sql_clients: >-
    ["psql", "pgcli", "mysql", "mariadb", "mycli", "sqlite3", "sqlite", "duckdb", "sqlcmd", "sqlplus",
    "clickhouse", "clickhouse-client", "cockroach", "cqlsh", "snowsql", "usql", "bq"]
  # These overwrite only what was fetched, as is usual after a rebase.
  leased_pushes: >-
    event.command contains "--force-" and not exists(".claude/knowledge/charter")
    ? calls(event.command) | filter(.program == "git" and "push" in .operands and any(.options, # startsWith "--force-w")) | map(.text) : []

deny:
  shell: ["{{ destructive }}", git commit --no-verify, git push --no-verify]
confirm:
  once: ["{{ leased_pushes }}"]

initial: done
states:
  done: { final: pass }
