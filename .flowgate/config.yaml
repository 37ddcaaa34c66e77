version: 1
commands:
  formatted: >-
    ! git ls-files -z --cached --others --exclude-standard '*.go' ':!*/testdata/*' | xargs -0 gofmt -l 2>/dev/null | grep .
