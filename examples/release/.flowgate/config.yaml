version: 1
commands:
  test: go test ./...
  clean: test -z "$(git status --porcelain)"
