version: 1
include: [guardrails]

rules:
  frozen:
    require: len(diff("flows/released/**", "cmd/flowgate/testdata/stored/*/**").removed) == 0
    message: What a release shipped or stored never changes. Add a new text or fixture beside it.
  one-fsm:
    when: ["**/*.go", "!engine/machine{,_test}.go"]
    deny: { add: ['^(import)?\s+"github.com/looplab/fsm"'] }
    message: Keep looplab/fsm behind engine/machine.go.
  no-anchors:
    when: "flows/{*,modules/*,rules/*}.yaml"
    deny: { add: [': &\w+( |$)'] }
    message: A built-in has no YAML anchors, which `extends` cannot reach. Name the list under `actions`.
  narrow-flows:
    when: "flows/{*,modules/*,rules/*}.yaml"
    deny: { add: ['^.{121}'] }
    message: A built-in stays within 120 columns.
  formatted:
    when: "**/*.go"
    require: command("formatted").ok
    message: Run gofmt -w on these files.
  no-hooks-here:
    deny: { write: [.claude/settings.json, .codex/hooks.json, .gemini/settings.json, .cursor/hooks.json, .github/hooks] }
    message: Try hooks in a scratch project.
