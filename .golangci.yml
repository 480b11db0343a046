version: "2"
linters:
  default: standard
  disable:
    - govet # `make lint` runs go vet itself
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # Each group's doc.go says the same in words. Tests may import anything.
      rules:
        core:
          files: ["**/internal/core/**", "!$test"]
          list-mode: lax
          deny: &ours
            - {pkg: github.com/openqa-go/openqa, desc: "imports run one way; see docs/architecture.md"}
          allow:
            - github.com/openqa-go/openqa/internal/core/
        english:
          files: ["**/internal/english/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/english/
        page:
          files: ["**/internal/page/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/page/
        model:
          files: ["**/internal/model/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/model/
        run:
          files: ["**/internal/run/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/english/
            - github.com/openqa-go/openqa/internal/page/
            - github.com/openqa-go/openqa/internal/model/
            - github.com/openqa-go/openqa/internal/run/
            - github.com/openqa-go/openqa/runtime/tool
        compile:
          files: ["**/internal/compile/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/english/
            - github.com/openqa-go/openqa/internal/page/
            - github.com/openqa-go/openqa/internal/model/
            - github.com/openqa-go/openqa/internal/run/
            - github.com/openqa-go/openqa/internal/compile/
            - github.com/openqa-go/openqa/runtime/tool
            - github.com/openqa-go/openqa/yamlspec
            - github.com/openqa-go/openqa/codegen
            - github.com/openqa-go/openqa/templates
            - github.com/openqa-go/openqa$
        report:
          files: ["**/internal/report/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/model/
            - github.com/openqa-go/openqa/internal/run/
            - github.com/openqa-go/openqa/internal/report/
            - github.com/openqa-go/openqa/codegen
        author:
          files: ["**/internal/author/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/openqa-go/openqa/internal/core/
            - github.com/openqa-go/openqa/internal/english/
            - github.com/openqa-go/openqa/internal/page/
            - github.com/openqa-go/openqa/internal/model/
            - github.com/openqa-go/openqa/internal/run/
            - github.com/openqa-go/openqa/internal/compile/
            - github.com/openqa-go/openqa/internal/author/
            - github.com/openqa-go/openqa/yamlspec
        testkit:
          files: ["$all", "!$test", "!**/bench/**", "!**/internal/testkit/**"]
          deny:
            - {pkg: github.com/openqa-go/openqa/internal/testkit/, desc: only tests and bench use the test kit}
        test-binaries:
          files: ["**/runtime/**", "!$test"]
          deny:
            - {pkg: github.com/openqa-go/openqa/internal/compile/, desc: only the command line links this}
            - {pkg: github.com/openqa-go/openqa/internal/report/, desc: only the command line links this}
            - {pkg: github.com/openqa-go/openqa/internal/author/, desc: only the command line links this}
            - {pkg: github.com/openqa-go/openqa/internal/app/, desc: only the command line links this}
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
    rules:
      # An element handle pins the very element that was checked, which a locator does not.
      - path: ^internal/page/executor/
        linters: [staticcheck]
        text: "SA1019: .*([Ll]ocator|ElementHandle)"
      # c.Err() would hide that a cli.Context wraps a context.Context.
      - path: ^internal/app/cli/
        linters: [staticcheck]
        text: QF1008
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
