version: 1
name: checks
description: Commands of the config that must pass, such as a linter.
exports: [pass, failing]

params:
  names: { default: [], names: commands, description: Those that must pass. }

guards:
  pass:
    expr: failing == ""
    message: The check "{{ failing }}" fails. Mend what it reports.

let:
  failing: find(params.names, not command(#).ok) ?? ""
