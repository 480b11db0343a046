package settings

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/openqa-go/openqa/internal/core/literal"
)

// An option is a setting that a variable gives, and perhaps openqa.yaml too.
type option struct {
	variable string
	key      string // at the top of openqa.yaml, if it has one there
	list     bool   // openqa.yaml may give it as a list
	set      func(text string) error
}

func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			*field = value
		}
		return err
	}
}

// each returns a reader of lists that commas or blanks separate.
func each(parse func(string) (string, error)) func(string) ([]string, error) {
	return func(text string) ([]string, error) {
		items, err := literal.List(text)
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = parse(items[i])
		}
		return items, err
	}
}

// options returns the table of options, each writing to a field of s.
func (s *Settings) options() []option {
	text, flag, count := literal.Text, literal.Bool, literal.AtLeast(1)
	return []option{
		{variable: "OPENQA_TESTS_DIR", key: "tests", set: into(&s.TestsDir, text)},
		{variable: "OPENQA_OUTPUT_DIR", key: "output", set: into(&s.OutputDir, text)},
		{variable: "OPENQA_REPORT_DIR", key: "reports", set: into(&s.ReportDir, text)},
		{variable: "OPENQA_STATE_DIR", set: into(&s.StateDir, text)},
		{variable: "OPENQA_EXCLUDE", key: "exclude", list: true, set: into(&s.Exclude, patterns)},

		{variable: "BASE_URL", set: into(&s.URLOverride, absoluteURL)},
		{variable: "OPENQA_ORIGINS", key: "origins", list: true, set: into(&s.Origins, each(origin))},
		{variable: "OPENQA_SERVER_COMMAND", set: into(&s.Server.Command, text)},
		{variable: "OPENQA_SERVER_URL", set: into(&s.Server.URL, absoluteURL)},

		{variable: "OPENQA_BROWSER", key: "browser", set: into(&s.Browser, literal.OneOf("chromium", "firefox", "webkit"))},
		{variable: "OPENQA_BROWSER_PATH", key: "browserPath", set: into(&s.BrowserPath, text)},
		{variable: "OPENQA_BROWSER_URL", key: "browserURL", set: into(&s.BrowserURL, text)},
		{variable: "HEADLESS", key: "headless", set: into(&s.Headless, flag)},
		{variable: "OPENQA_WORKERS", key: "workers", set: into(&s.Workers, count)},

		{variable: modelVariable, key: "model", set: into(&s.Model, model)},
		{variable: "OPENQA_MAX_TURNS", key: "maxTurns", set: into(&s.MaxTurns, count)},
		{variable: "OPENQA_MAX_TOKENS", key: "maxTokens", set: into(&s.MaxTokens, literal.AtLeast(0))},
		{variable: "OPENQA_TOOLS", key: "tools", list: true, set: into(&s.Tools, literal.List)},
		{variable: "OPENQA_FROZEN", set: into(&s.Frozen, flag)},
		{variable: "OPENQA_ALLOW_JUDGE", key: "allowJudge", set: into(&s.AllowJudge, flag)},
		{variable: "OPENQA_RERECORD", set: into(&s.Rerecord, flag)},
		{variable: "OPENQA_NO_HEAL", key: "noHeal", set: into(&s.NoHeal, flag)},
		{variable: "OPENQA_HEAL_THRESHOLD", key: "healThreshold", set: into(&s.HealThreshold, literal.Fraction)},

		{variable: "OPENQA_TAGS", set: into(&s.Tags, text)},
		{variable: "OPENQA_GREP", set: into(&s.Grep, text)},
		{variable: "OPENQA_SHARD", set: into(&s.Shard, text)},
		{variable: "OPENQA_STRICT", key: "strict", set: into(&s.Strict, flag)},
		{variable: "OPENQA_FAIL_ON_FLAKY", key: "failOnFlaky", set: into(&s.FailOnFlaky, flag)},
		{variable: "OPENQA_PAUSE_ON_FAILURE", set: into(&s.PauseOnFailure, flag)},
		{variable: "OPENQA_VERBOSE", set: into(&s.Verbose, flag)},

		{variable: "OPENQA_RUN_ID", set: into(&s.RunID, text)},
		{variable: "OPENQA_SCREENSHOTS", key: "screenshots", set: into(&s.Screenshots, literal.OneOf("failure", "all", "none"))},
		{variable: "OPENQA_TRACE", key: "trace", set: into(&s.Trace, flag)},
		{variable: "OPENQA_VIDEO", key: "video", set: into(&s.Video, flag)},
		{variable: "OPENQA_UPDATE_SNAPSHOTS", set: into(&s.UpdateSnapshots, flag)},
		{variable: "OPENQA_KEEP_RUNS", key: "keepRuns", set: into(&s.KeepRuns, count)},

		{variable: "OPENQA_TIMEOUT", set: into(&s.Override.Timeout, literal.Timeout)},
		{variable: "OPENQA_WAIT", set: into(&s.Override.Wait, literal.Wait)},
		{variable: "OPENQA_RETRIES", set: into(&s.Override.Retries, literal.Pointer(literal.AtLeast(0)))},
		{variable: "OPENQA_SERIAL", set: into(&s.Override.Serial, literal.Pointer(flag))},
		{variable: "OPENQA_VIEWPORT", set: into(&s.Override.Viewport, literal.Viewport)},
		{variable: "OPENQA_DEVICE", set: into(&s.Override.Device, text)},
		{variable: "OPENQA_LOCALE", set: into(&s.Override.Locale, text)},
		{variable: "OPENQA_TIMEZONE", set: into(&s.Override.Timezone, text)},
		{variable: "OPENQA_HEADERS", set: into(&s.Override.Headers, literal.Headers)},
		{variable: "OPENQA_HTTP_USERNAME", set: into(&s.Override.HTTPCredentials.Username, reference("OPENQA_HTTP_USERNAME"))},
		{variable: "OPENQA_HTTP_PASSWORD", set: into(&s.Override.HTTPCredentials.Password, reference("OPENQA_HTTP_PASSWORD"))},
		{variable: "OPENQA_IGNORE_HTTPS_ERRORS", set: into(&s.Override.IgnoreHTTPSErrors, literal.Pointer(flag))},
		{variable: "OPENQA_FAIL_ON", set: into(&s.Override.FailOn, each(literal.PageProblem))},
		{variable: "OPENQA_IGNORE_ERRORS", set: func(text string) error {
			pattern, err := literal.Pattern(text)
			s.Override.IgnoreErrors = []string{pattern}
			return err
		}},
	}
}

const modelVariable = "OPENQA_MODEL"

// model reads a model's name. "none" turns off one that is named lower down.
func model(text string) (string, error) {
	if text = strings.TrimSpace(text); strings.EqualFold(text, "none") {
		return "", nil
	}
	return text, nil
}

// reference returns a reader that gives the placeholder of a variable, for a
// field whose placeholders are filled later.
func reference(variable string) func(string) (string, error) {
	return func(string) (string, error) { return "{{env." + variable + "}}", nil }
}

func patterns(text string) ([]string, error) {
	var list []string
	for pattern := range strings.SplitSeq(text, ",") {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, errors.New("a pattern such as features or e2e/*.feature")
		}
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			list = append(list, pattern)
		}
	}
	return list, nil
}

func origin(text string) (string, error) {
	text, err := absoluteURL(text)
	u, _ := url.Parse(text) // nil if it does not parse
	if err != nil || u == nil || u.Host == "" {
		return "", errors.New("an origin such as https://login.example.test")
	}
	return u.Scheme + "://" + strings.ToLower(u.Host), nil
}

func absoluteURL(text string) (string, error) {
	text, absolute, err := literal.URL(text)
	if err != nil || !absolute {
		return "", errors.New("a URL such as http://localhost:3000")
	}
	return text, nil
}
