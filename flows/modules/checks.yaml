version: 1
name: checks
description: Commands of the config that must pass, such as a linter.
exports: [pass, failing]

params:
  names: { default: [], description: The names under `commands` in the config. }

guards:
  pass:
    expr: failing == ""
    message: The check "{{ failing }}" fails. Mend what it reports.

let:
  failing: find(params.names, not command(#).ok) ?? ""
