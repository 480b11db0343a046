version: 2
project_name: openqa

builds:
  - &program
    id: openqa
    main: ./cmd/openqa
    binary: openqa
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/openqa-go/openqa/internal/app/version.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: openqa-agent
    main: ./cmd/openqa-agent
    binary: openqa-agent

# One archive holds both programs, since openqa looks for openqa-agent beside itself.
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs/*.md]

checksum:
  name_template: checksums.txt
