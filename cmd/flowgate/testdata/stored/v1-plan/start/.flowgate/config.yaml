version: 1
commands:
  test: go test ./...
params:
  plan: { run_tests: true }
