# A person's gate that opens only when it is needed.
#   flowgate start migration
version: 1
name: migration
description: Write a reversible migration, rehearse it, and ask before any data is lost.
params: { dir: db/migrations }
vars: { old: [] }
let:
  touched: within(changed(), params.dir)
  ups: within(touched, "**/*.up.sql")
  destructive: filter(ups, doc(#).text matches "(?i)\\b(drop|truncate|delete)\\b")
guards:
  written:
    expr: len(ups) > 0
    message: Add a migration as {{ params.dir }}/NNN_name.up.sql.
  history_kept:
    expr: 'none(touched, # in vars.old)'
    message: Migrations that exist may have run somewhere. Restore them, and add a new one.
  reversible:
    expr: 'all(ups, exists(replace(#, ".up.sql", ".down.sql")))'
    message: Each .up.sql needs its .down.sql.
  as_reviewed:
    expr: len(within(changed("gate"), params.dir)) == 0
    message: The migration has changed since it was shown. Answer "revise".
events:
  approve: { by: human }
  revise: { by: human }
initial: begin
states:
  begin:
    always:
      do: [set: { old: "{{ files(params.dir) }}" }]
      to: write
  write:
    instructions: Write the migration in {{ params.dir }}, as a .up.sql and a .down.sql. Do not apply it.
    deny: { shell: [make db-migrate, psql] }
    on:
      hook.stop:
        require: [history_kept, written, reversible, 'command("rehearse").ok']
        to: gate
  gate:
    instructions: Tell the person what data {{ destructive }} would destroy, and wait.
    deny: { write: ["{{ params.dir }}"], shell: [make db-migrate, psql] }
    always: { if: len(destructive) == 0, to: apply }
    on:
      approve: { require: [as_reviewed], to: apply }
      revise: write
  apply:
    instructions: Apply the migration with `make db-migrate`.
    stop: block
    deny: { write: ["{{ params.dir }}"], shell: [psql] }
    on:
      hook.stop: { require: ['command("applied").ok'], to: done }
  done: { final: pass }
invariants:
  - { reach: apply, only_via: gate }
