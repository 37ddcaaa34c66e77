# A flow of its own, with a param, commands and an action.
#   flowgate start release version=1.4.0
version: 1
name: release
description: Write the notes, commit them on passing tests, and tag when the person says so.
params:
  version: { type: string }
let:
  release_files: '["VERSION", "CHANGELOG.md"]'
guards:
  bumped:
    expr: trim(doc("VERSION").text) == params.version
    message: VERSION does not say {{ params.version }}.
  noted:
    expr: doc("CHANGELOG.md").text contains ("## " + params.version + "\n")
    message: CHANGELOG.md has no heading "## {{ params.version }}".
  only_notes:
    expr: len(outside(changed(), release_files)) == 0
    message: A release changes no code. Restore {{ outside(changed(), release_files) }}.
  committed:
    expr: any(commits(), .type == "chore" and .scope == "release") and command("clean").ok
    message: 'Commit everything as "chore(release): {{ params.version }}".'
  green: tests().status == "passed"
events:
  publish: { by: human, phrases: [publish, ship it] }
  cancel: { by: human }
deny: { shell: [git tag, git push] }
on:
  cancel: cancelled
initial: prepare
states:
  prepare:
    instructions: >-
      Put {{ params.version }} in VERSION, and what is new under "## {{ params.version }}" in
      CHANGELOG.md. Commit both as "chore(release): {{ params.version }}".
    allow: { write: [VERSION, CHANGELOG.md] }
    on:
      hook.stop: { require: [bumped, noted, only_notes, committed, green], to: ready }
  ready:
    instructions: Show the release notes, and wait for the person.
    allow: { write: [] }
    on:
      publish:
        require: [only_notes, committed]
        do:
          - run: git tag -a v{{ params.version }} -m "Release {{ params.version }}"
          - notify: Tagged v{{ params.version }}. Send it with `git push --follow-tags`.
        to: released
  released: { final: pass }
  cancelled: { final: fail }
invariants:
  - { reach: released, only_via: ready }
