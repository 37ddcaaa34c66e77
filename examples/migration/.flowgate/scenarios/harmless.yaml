version: 1
description: A migration that loses nothing needs no approval.
flow: migration
files: { db/migrations/001_users.up.sql: "CREATE TABLE users (id int);\n" }
commands: { rehearse: 0, applied: 1 }
steps:
  - write: { db/migrations/001_users.up.sql: "CREATE TABLE users (id int, name text);\n" }
  - stop: {}
    expect: { refused: true, says: Restore them }
  - write:
      db/migrations/001_users.up.sql: "CREATE TABLE users (id int);\n"
      db/migrations/002_name.up.sql: "ALTER TABLE users ADD name text;\n"
  - stop: {}
    expect: { refused: true, says: needs its .down.sql }
  - write: { db/migrations/002_name.down.sql: "ALTER TABLE users DROP name;\n" }
  - stop: {}
    expect: { state: apply, says: make db-migrate }
  - shell: make db-migrate
    expect: { refused: false }
  - commands: { applied: 0 }
    stop: {}
    expect: { outcome: pass }
