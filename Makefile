# Needs Go and make. Each target installs what else it lacks: linters and Mailpit under
# bin/ and .ci/, and Node.js, browsers and ffmpeg from the system's packages.

GOLANGCI_VERSION   := 2.12.2
ACTIONLINT_VERSION := 1.7.12
MAILPIT_VERSION    := 1.30.1
GOLANGCI   := bin/tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ACTIONLINT := bin/tools/actionlint-$(ACTIONLINT_VERSION)/actionlint
MAILPIT    := bin/tools/mailpit-$(MAILPIT_VERSION)/mailpit
JS_LINTERS := .ci/node_modules/.package-lock.json
APT        := $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive apt-get
GO_TEST    := PATH="$(abspath $(dir $(ACTIONLINT))):$$PATH" go test -vet=off -timeout 20m

# The packages where tests run side by side. -race on all would compile SQLite once more.
RACE := ./runtime $(addprefix ./internal/,page/browser model/toolserver run/heallog run/recording run/runlog run/suite)

# These start first, so that none is left to run alone at the end.
LONGEST := ./cmd/openqa $(addprefix ./internal/,app/dashboard run/session compile/export)

# The page cases, and those of them that also run in Firefox.
PAGES         := ./internal/run/pagecases
FIREFOX_CASES := Pages/effect/a_value|Pages/./(.*maxlength|.*debounced_save|blob-|drag-|pdf-|virtual-scroll-to$$)

MAKEFLAGS += --no-print-directory

.PHONY: build install browser mailpit demo test test-source test-pages test-packages test-race lint cross generate clean

build: ## Build both programs into bin/
	go build -o bin/ ./cmd/...

install: ## Install both programs with go install
	go install ./cmd/...

browser: ## Get the Playwright driver and a browser
	go build -o bin/ ./cmd/openqa
	bin/openqa install --with-deps

mailpit: $(MAILPIT) ## Get the mail server that the tests of mail start

demo: browser ## Run the examples against the demo shop, with no model
	cd examples/shop && ../../bin/openqa run --frozen
	cd examples/shop/team && ../../../bin/openqa run --frozen
	cd examples/godog && ../../bin/openqa run --frozen

# Without inlining and debug data, Go compiles in little over half the time.
test: export GOFLAGS := $(shell go env GOFLAGS) '-gcflags=all=-l -dwarf=false'
test: export GOGC := 400
test: browser mailpit $(ACTIONLINT) $(GOLANGCI) $(JS_LINTERS) ## All that CI checks
	@command -v gcc >/dev/null || { $(APT) update && $(APT) install -y gcc libc6-dev; } # for -race
	@command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || { $(APT) update && $(APT) install -y postgresql; }
	$(MAKE) -j2 test-source test-pages
	$(MAKE) -j2 test-packages test-race

# This takes the time that the page cases spend waiting.
test-source:
	nice -n 19 $(MAKE) lint
	nice -n 19 $(MAKE) cross

test-pages:
	OPENQA_VIDEO=1 bin/openqa install --with-deps --browser firefox
	$(GO_TEST) $(PAGES) -run '$(FIREFOX_CASES)' -args -browser firefox
	$(GO_TEST) $(PAGES)

test-packages:
	$(GO_TEST) $$(go list $(LONGEST) ./... | grep -vxF "$$(go list $(PAGES) $(RACE))")

# The detector leaves out the standard packages that only compute, which it slows the most.
test-race:
	$(GO_TEST) -p 1 -race $(foreach name,compress hash image regexp unicode,'-gcflags=$(name)/...=-dwarf=false -race=false') $(RACE)
	$(GO_TEST) -run 'Popups|ARoute' ./internal/page/browser

# A cache shared with another clone gives that clone's paths, which the exclusions do not match.
lint: $(GOLANGCI) $(JS_LINTERS) ## go vet, golangci-lint, eslint and tsc
	go vet ./...
	GOLANGCI_LINT_CACHE=$(abspath bin/lint-cache) $(GOLANGCI) run --allow-serial-runners
	.ci/check-js

cross: ## Check that the code builds for macOS and Windows
	.ci/check-cross

generate: ## Refresh the go.mod and go.sum that projects get with the runtime
	go generate ./internal/compile/gomodule

clean:
	rm -rf bin dist .ci/node_modules

$(GOLANGCI):
	.ci/tool golangci-lint $(GOLANGCI_VERSION) github.com/golangci/golangci-lint/v2/cmd/golangci-lint

$(ACTIONLINT):
	.ci/tool actionlint $(ACTIONLINT_VERSION) github.com/rhysd/actionlint/cmd/actionlint

$(MAILPIT):
	.ci/tool mailpit $(MAILPIT_VERSION) github.com/axllent/mailpit

$(JS_LINTERS): .ci/package-lock.json
	@command -v npm >/dev/null || { $(APT) update && $(APT) install -y npm; }
	cd .ci && npm ci --no-audit --no-fund
