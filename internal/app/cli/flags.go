package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// A settingFlag is a flag that stands for a variable. settings.Load checks
// its value, so that a flag and its variable accept the same things.
type settingFlag struct {
	name, alias string
	variable    string
	kind        flagKind
	usage       string // a word in backquotes names the value in the help
}

type flagKind int

const (
	textFlag    flagKind = iota
	pathFlag             // relative to the working folder
	switchFlag           // sets its variable to true
	inverseFlag          // sets its variable to false
)

var allSettingFlags = []settingFlag{
	{"url", "", "BASE_URL", textFlag, "test the app at `URL`, whatever the specs say"},
	{"tags", "t", "OPENQA_TAGS", textFlag, "run only the tests whose tags match `EXPR`"},
	{"grep", "g", "OPENQA_GREP", textFlag, "run only the tests whose names match `REGEXP`"},
	{"shard", "", "OPENQA_SHARD", textFlag, "run part `I/N` of the tests"},
	{"durations", "", selection.DurationsVariable, pathFlag, "balance the shards by the JSON report in `FILE`"},
	{"workers", "j", "OPENQA_WORKERS", textFlag, "run `N` tests at once"},
	{"retries", "", "OPENQA_RETRIES", textFlag, "try a failed test `N` more times"},
	{"timeout", "", "OPENQA_TIMEOUT", textFlag, "give each test `DURATION`"},
	{"wait", "", "OPENQA_WAIT", textFlag, "wait `DURATION` for an element or a check"},
	{"serial", "", "OPENQA_SERIAL", switchFlag, "run each spec's tests one at a time"},
	{"fail-on", "", "OPENQA_FAIL_ON", textFlag, "fail on these `KINDS` of page problem: pageErrors, consoleErrors, failedRequests"},
	{"ignore-errors", "", "OPENQA_IGNORE_ERRORS", textFlag, "leave out the page problems that match `REGEXP`"},
	{"fail-on-flaky", "", "OPENQA_FAIL_ON_FLAKY", switchFlag, "fail a test that passed only on a retry"},
	{"strict", "", "OPENQA_STRICT", switchFlag, "treat warnings as failures"},
	{"headed", "", "HEADLESS", inverseFlag, "show the browser"},
	{"pause-on-failure", "", "OPENQA_PAUSE_ON_FAILURE", switchFlag, "keep a headed browser open when a test fails"},
	{"browser", "", "OPENQA_BROWSER", textFlag, "use the browser `NAME`: chromium, firefox or webkit"},
	{"browser-path", "", "OPENQA_BROWSER_PATH", textFlag, "start the browser `PROGRAM`"},
	{"browser-url", "", "OPENQA_BROWSER_URL", textFlag, "use the Playwright server or CDP endpoint at `URL`"},
	{"viewport", "", "OPENQA_VIEWPORT", textFlag, "size the page to `WIDTHxHEIGHT`"},
	{"device", "", "OPENQA_DEVICE", textFlag, "emulate the device `NAME`"},
	{"locale", "", "OPENQA_LOCALE", textFlag, "give the browser the locale `NAME`"},
	{"timezone", "", "OPENQA_TIMEZONE", textFlag, "give the browser the time zone `NAME`"},
	{"headers", "", "OPENQA_HEADERS", textFlag, "send the app these `HEADERS`, a JSON object"},
	{"ignore-https-errors", "", "OPENQA_IGNORE_HTTPS_ERRORS", switchFlag, "accept any certificate"},
	{"origins", "", "OPENQA_ORIGINS", textFlag, "count these `ORIGINS` as the app's too"},
	{"server-command", "", "OPENQA_SERVER_COMMAND", textFlag, "start the app with `COMMAND`"},
	{"server-url", "", "OPENQA_SERVER_URL", textFlag, "wait until the app answers at `URL`"},
	{"model", "", "OPENQA_MODEL", textFlag, "use the model `PROVIDER/NAME`"},
	{"max-turns", "", "OPENQA_MAX_TURNS", textFlag, "give the agent `N` turns for a step"},
	{"max-tokens", "", "OPENQA_MAX_TOKENS", textFlag, "spend at most `N` tokens in the run"},
	{"tools", "", "OPENQA_TOOLS", textFlag, "offer the agent only the tools with these `NAMES`"},
	{"frozen", "", "OPENQA_FROZEN", switchFlag, "call no model, heal nothing, record nothing (the default when CI is set; --frozen=false undoes it)"},
	{"allow-judge", "", "OPENQA_ALLOW_JUDGE", switchFlag, "let judge: steps call the model in a frozen run"},
	{"rerecord", "", "OPENQA_RERECORD", switchFlag, "ignore the recordings and make new ones"},
	{"no-heal", "", "OPENQA_NO_HEAL", switchFlag, "fail when a recorded element is lost"},
	{"heal-threshold", "", "OPENQA_HEAL_THRESHOLD", textFlag, "accept a heal from this `CONFIDENCE`, 0 to 1"},
	{"screenshots", "", "OPENQA_SCREENSHOTS", textFlag, "`WHEN` to take screenshots: failure, all or none"},
	{"trace", "", "OPENQA_TRACE", switchFlag, "record Playwright traces"},
	{"video", "", "OPENQA_VIDEO", switchFlag, "record videos"},
	{"update-snapshots", "", "OPENQA_UPDATE_SNAPSHOTS", switchFlag, "replace the saved snapshots"},
	{"keep-runs", "", "OPENQA_KEEP_RUNS", textFlag, "keep the artifacts of the last `N` runs"},
	{"exclude", "", "OPENQA_EXCLUDE", textFlag, "look for no specs in these `PATTERNS`"},
	{"tests-dir", "", "OPENQA_TESTS_DIR", pathFlag, "take `DIR` as the folder of specs"},
	{"state-dir", "", "OPENQA_STATE_DIR", pathFlag, "keep drafts, locks and caches in `DIR`"},
	{"output-dir", "", "OPENQA_OUTPUT_DIR", pathFlag, "keep the generated tests in `DIR`"},
	{"report-dir", "", "OPENQA_REPORT_DIR", pathFlag, "keep the reports in `DIR`"},
	{"verbose", "v", "OPENQA_VERBOSE", switchFlag, "print every step"},
}

// settingFlags returns the flags called names, or with no names all of them.
// loadSettings reads them.
func settingFlags(names ...string) []cli.Flag {
	var flags []cli.Flag
	for _, f := range allSettingFlags {
		if len(names) == 0 || slices.Contains(names, f.name) {
			flags = append(flags, f.flag())
		}
	}
	if len(flags) < len(names) {
		panic("cli: a command asks for a setting flag that does not exist")
	}
	return flags
}

func (f settingFlag) flag() cli.Flag {
	var aliases []string
	if f.alias != "" {
		aliases = []string{f.alias}
	}
	switch f.kind {
	case switchFlag:
		return &cli.BoolFlag{Name: f.name, Aliases: aliases, Usage: f.usage + " [$" + f.variable + "]", DisableDefaultText: true}
	case inverseFlag:
		return &cli.BoolFlag{Name: f.name, Aliases: aliases, Usage: f.usage + " [$" + f.variable + "=false]", DisableDefaultText: true}
	default:
		return &cli.StringFlag{Name: f.name, Aliases: aliases, Usage: f.usage + " [$" + f.variable + "]"}
	}
}

// flagVariables returns the setting flags that were given, by variable name.
func flagVariables(c *cli.Context) map[string]string {
	vars := map[string]string{}
	for _, f := range allSettingFlags {
		if !c.IsSet(f.name) {
			continue
		}
		value := c.String(f.name)
		switch f.kind {
		case switchFlag, inverseFlag:
			value = strconv.FormatBool(c.Bool(f.name) == (f.kind == switchFlag))
		case pathFlag:
			if abs, err := filepath.Abs(value); err == nil && value != "" {
				value = abs
			}
		}
		vars[f.variable] = value
	}
	return vars
}

// loadSettings returns the settings of the project around the working folder,
// overridden by the command's setting flags.
func loadSettings(c *cli.Context) (*settings.Settings, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s, err := settings.Load(dir, flagVariables(c))
	if err != nil {
		return nil, withCode(exitUsage, err)
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(c.App.ErrWriter, warning.String())
	}
	return s, nil
}
