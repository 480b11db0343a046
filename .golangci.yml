version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
    rules:
      # An element handle pins the very element that was checked, which a locator does not.
      - path: ^internal/executor/
        linters: [staticcheck]
        text: "SA1019: .*([Ll]ocator|ElementHandle)"
      # c.Err() would hide that a cli.Context wraps a context.Context.
      - path: ^internal/cli/
        linters: [staticcheck]
        text: QF1008
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
