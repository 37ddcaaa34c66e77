version: 1
description: Dropping a column waits for the person, who approves only what they were shown.
flow: migration
commands: { rehearse: 0 }
steps:
  - write:
      db/migrations/003_name.up.sql: "ALTER TABLE users DROP name;\n"
      db/migrations/003_name.down.sql: "ALTER TABLE users ADD name text;\n"
  - stop: {}
    expect: { state: gate }
  - shell: cd db && make db-migrate
    expect: { refused: true }
  - fire: approve
    expect: { refused: true, state: gate }
  - files: { db/migrations/003_name.up.sql: "DROP TABLE users;\n" }
    prompt: approve
    expect: { state: gate, says: has changed since }
  - prompt: revise
    expect: { state: write }
  - stop: {}
  - prompt: approve
    expect: { state: apply }
