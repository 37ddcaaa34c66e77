# `goreleaser release --snapshot --clean` builds every archive into dist/.
version: 2
project_name: flowgate
builds:
  - &build
    id: flowgate
    binary: flowgate
    main: ./cmd/flowgate
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The tag drops a Markdown renderer that urfave/cli would set up at every start.
    flags: [-trimpath, -tags=urfave_cli_no_docs]
    ldflags: ["-s -w -X github.com/flowgate/flowgate/internal/release.linked={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: flowgate-view
    binary: flowgate-view
    main: ./cmd/flowgate-view
archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files: [LICENSE, README.md, docs]
checksum:
  name_template: checksums.txt
changelog:
  disable: true
