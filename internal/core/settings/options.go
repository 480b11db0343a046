package settings

import (
	"encoding/json"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

const modelVariable = "OPENQA_MODEL"

// options returns the table of a project's options, each bound to its field of
// s. A new setting is a field of Settings, a row here and a line of
// docs/settings.md. One that a spec may set too belongs in testconfig.
func (s *Settings) options() option.Table {
	text, file, flag, count := option.Text, option.File, option.Bool, option.AtLeast(1)
	address := option.TextOf(absoluteURL)
	return option.Table{
		{Key: "url", Value: option.Into(&s.URL, projectURL()),
			Help: "the base URL; a spec's url and BASE_URL beat it"},
		{Variable: "BASE_URL", Flag: "url", Value: option.Into(&s.URLOverride, address),
			Help: "test the app at `URL`, whatever the specs say"},
		{Key: "origins", Variable: "OPENQA_ORIGINS", Flag: "origins", Value: option.Into(&s.Origins, option.ListOf(option.TextOf(origin), literal.Words)),
			Help: "other `ORIGINS` that count as the app's: the agent may visit them and type secrets there"},
		{Key: "server", Value: option.Into(&s.Server, option.Mapping((*Server).options)),
			Help: "the app to start if it is not running"},
		{Variable: "OPENQA_SERVER_COMMAND", Flag: "server-command", Value: option.Into(&s.Server.Command, text),
			Help: "start the app with `COMMAND`"},
		{Variable: "OPENQA_SERVER_URL", Flag: "server-url", Value: option.Into(&s.Server.URL, address),
			Help: "wait until the app answers at `URL`"},
		{Key: "mail", Value: option.Into(&s.Mail, option.Mapping((*Mail).options)),
			Help: "the Mailpit that receives the app's mail"},
		{Variable: "OPENQA_MAIL_URL", Flag: "mail-url", Value: option.Into(&s.Mail.URL, address),
			Help: "read the app's mail from the Mailpit at `URL`"},
		{Key: "config", Value: option.Into(&s.Config, option.Mapping((*testconfig.Config).Options)),
			Help: "options for every test"},
		{Key: "projects", Value: option.Into(&s.Projects, projects()),
			Help: "named sets of options, under each of which every test runs"},
		{Key: "pages", Value: option.Into(&s.Pages, pages()),
			Help: "the addresses of pages that steps name, as in: Go to the checkout page"},
		{Key: "env", Value: option.Into(&s.Env, variables()),
			Help: "the variables that the tests use"},

		{Variable: projectVariable, Flag: "project", Value: option.Into(&s.Chosen, projectChoice()),
			Help: "run only under the projects with these `NAMES`"},
		{Variable: "OPENQA_TAGS", Flag: "tags t", Value: option.Into(&s.Tags, text),
			Help: "run only the tests whose tags match `EXPR`"},
		{Variable: "OPENQA_GREP", Flag: "grep g", Value: option.Into(&s.Grep, text),
			Help: "run only the tests whose names match `REGEXP`"},
		{Variable: "OPENQA_SHARD", Flag: "shard", Value: option.Into(&s.Shard, text),
			Help: "run part `I/N` of the tests"},
		{Variable: "OPENQA_DURATIONS", Flag: "durations", Value: option.Into(&s.Durations, file),
			Help: "balance the shards by the JSON report in `FILE`"},
		{Key: "workers", Variable: "OPENQA_WORKERS", Flag: "workers j", Value: option.Into(&s.Workers, count),
			Help: "the `NUMBER` of tests that run at once"},
		{Key: "strict", Variable: "OPENQA_STRICT", Flag: "strict", Value: option.Into(&s.Strict, flag),
			Help: "fail a test that has no check, or one that could not be verified"},
		{Key: "failOnFlaky", Variable: "OPENQA_FAIL_ON_FLAKY", Flag: "fail-on-flaky", Value: option.Into(&s.FailOnFlaky, flag),
			Help: "fail a test that passed only on a retry"},

		{Key: "headless", Variable: "HEADLESS", Value: option.Into(&s.Headless, flag),
			Help: "run with no window"},
		{Variable: "HEADLESS", Flag: "headed", Inverse: true, Value: option.Value{Form: option.Switch},
			Help: "show the browser"},
		{Variable: "OPENQA_PAUSE_ON_FAILURE", Flag: "pause-on-failure", Value: option.Into(&s.PauseOnFailure, flag),
			Help: "keep a headed browser open when a test fails"},
		{Key: "browser", Variable: "OPENQA_BROWSER", Flag: "browser", Value: option.Into(&s.Browser, option.OneOf(browsers...)),
			Help: "the browser's `NAME`: chromium, firefox or webkit"},
		{Key: "browserPath", Variable: "OPENQA_BROWSER_PATH", Flag: "browser-path", Value: option.Into(&s.BrowserPath, text),
			Help: "the browser `PROGRAM` to start"},
		{Key: "browserURL", Variable: "OPENQA_BROWSER_URL", Flag: "browser-url", Value: option.Into(&s.BrowserURL, text),
			Help: "the `URL` of a Playwright server or CDP endpoint to use"},

		{Key: "model", Variable: modelVariable, Flag: "model", Value: option.Into(&s.Model, option.TextOf(model)),
			Help: "the model, as `PROVIDER/NAME`, or none"},
		{Key: "maxTurns", Variable: "OPENQA_MAX_TURNS", Flag: "max-turns", Value: option.Into(&s.MaxTurns, count),
			Help: "the greatest `NUMBER` of model requests for one step"},
		{Key: "maxTokens", Variable: "OPENQA_MAX_TOKENS", Flag: "max-tokens", Value: option.Into(&s.MaxTokens, option.AtLeast(0)),
			Help: "the greatest `NUMBER` of tokens for one run; 0 is no limit"},
		{Key: "tools", Variable: "OPENQA_TOOLS", Flag: "tools", Value: option.Into(&s.Tools, option.ListOf(text, literal.Words)),
			Help: "offer the agent only the tools with these `NAMES`"},
		{Variable: "OPENQA_FROZEN", Flag: "frozen", Value: option.Into(&s.Frozen, flag),
			Help: "call no model, heal nothing, record nothing (the default when CI is set; --frozen=false undoes it)"},
		{Key: "allowJudge", Variable: "OPENQA_ALLOW_JUDGE", Flag: "allow-judge", Value: option.Into(&s.AllowJudge, flag),
			Help: "let judge: steps call the model in a frozen run"},
		{Variable: "OPENQA_RERECORD", Flag: "rerecord", Value: option.Into(&s.Rerecord, flag),
			Help: "ignore the recordings and make new ones"},
		{Key: "noHeal", Variable: "OPENQA_NO_HEAL", Flag: "no-heal", Value: option.Into(&s.NoHeal, flag),
			Help: "fail when a recorded element is lost"},
		{Key: "healThreshold", Variable: "OPENQA_HEAL_THRESHOLD", Flag: "heal-threshold", Value: option.Into(&s.HealThreshold, option.Fraction),
			Help: "the least `CONFIDENCE` for a heal, from 0 to 1"},

		{Key: "screenshots", Variable: "OPENQA_SCREENSHOTS", Flag: "screenshots", Value: option.Into(&s.Screenshots, option.OneOf("failure", "all", "none")),
			Help: "`WHEN` to take screenshots: failure, all or none"},
		{Key: "trace", Variable: "OPENQA_TRACE", Flag: "trace", Value: option.Into(&s.Trace, flag),
			Help: "save a Playwright trace of each test"},
		{Key: "video", Variable: "OPENQA_VIDEO", Flag: "video", Value: option.Into(&s.Video, flag),
			Help: "save a video of each test"},
		{Variable: "OPENQA_UPDATE_SNAPSHOTS", Flag: "update-snapshots", Value: option.Into(&s.UpdateSnapshots, flag),
			Help: "replace the saved snapshots"},
		{Key: "keepRuns", Variable: "OPENQA_KEEP_RUNS", Flag: "keep-runs", Value: option.Into(&s.KeepRuns, count),
			Help: "the `NUMBER` of runs that keep their artifacts"},
		{Variable: "OPENQA_VERBOSE", Flag: "verbose v", Value: option.Into(&s.Verbose, flag),
			Help: "print every step"},
		{Variable: "OPENQA_RUN_ID", Value: option.Into(&s.RunID, text)},

		{Key: "exclude", Variable: "OPENQA_EXCLUDE", Flag: "exclude", Value: option.Into(&s.Exclude, option.ListOf(option.TextOf(glob), splitGlobs)),
			Help: "`PATTERNS` for files and folders that hold no specs"},
		{Key: "tests", Variable: "OPENQA_TESTS_DIR", Flag: "tests-dir", Value: option.Into(&s.TestsDir, file),
			Help: "the `FOLDER` of the specs"},
		{Key: "output", Variable: "OPENQA_OUTPUT_DIR", Flag: "output-dir", Value: option.Into(&s.OutputDir, file),
			Help: "the `FOLDER` of the generated tests"},
		{Key: "reports", Variable: "OPENQA_REPORT_DIR", Flag: "report-dir", Value: option.Into(&s.ReportDir, file),
			Help: "the `FOLDER` of the reports"},
		{Variable: "OPENQA_STATE_DIR", Flag: "state-dir", Value: option.Into(&s.StateDir, file),
			Help: "the `FOLDER` of drafts, locks and caches"},
	}
}

// overrides returns the options as variables and flags set them: those of a
// test then go to Override, which beats a spec.
func (s *Settings) overrides() option.Table {
	return slices.DeleteFunc(append(s.options(), s.Override.Options()...), func(o option.Option) bool { return o.Variable == "" })
}

// Flags returns the options that have a flag.
func Flags() option.Table {
	return slices.DeleteFunc(new(Settings).overrides(), func(o option.Option) bool { return o.Flag == "" })
}

// Schema returns the JSON Schema of openqa.yaml, for editors.
func Schema() []byte {
	schema := new(Settings).options().Schema()
	schema.Schema, schema.Title = "https://json-schema.org/draft/2020-12/schema", FileName
	schema.PatternProperties = map[string]*jsonschema.Schema{`^(x-|\.)`: {Description: "A place for YAML anchors."}}
	text, _ := json.MarshalIndent(schema, "", "  ") // a test reads it back
	return append(text, '\n')
}
