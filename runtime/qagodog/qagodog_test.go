package qagodog_test

import (
	"context"
	"io"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/cucumber/godog"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
	"github.com/openqa-go/openqa/runtime"
	"github.com/openqa-go/openqa/runtime/qagodog"
)

const feature = `Feature: Shop
  Scenario: shared page
    Given my own step writes "Cactus"
    Then I should see "Cactus"
  Scenario: false check
    Then I should see "Cactus"
    And I should see "Fern"
  Scenario: table
    Then I should see "Fern"
      | Cactus |
  Scenario: pending
    Given my own step is pending
    Then I should see "Fern"
  Scenario: elsewhere
    Given I am on "/"
    Then I am on "/?page=2"
  @other
  Scenario: not selected
    Then I should see "Cactus"
`

func TestScenariosAreReportedAsTheyEnd(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, value := range map[string]string{
		"BASE_URL": browsertest.Serve(t, map[string]string{"/": "<h1>Fern</h1>"}), "OPENQA_TAGS": "not other",
		"OPENQA_REPORT_DIR": "reports", "OPENQA_MODEL": "", "XDG_CONFIG_HOME": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
	status := godog.TestSuite{
		Options: &godog.Options{Format: "progress", Output: io.Discard, FeatureContents: []godog.Feature{{Name: "shop.feature", Contents: []byte(feature)}}},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			sc.Step(`^my own step writes "(.*)"$`, func(ctx context.Context, text string) error { return qagodog.Page(ctx).SetContent(text) })
			sc.Step(`^my own step is pending$`, func() error { return godog.ErrPending })
			qagodog.Register(t, sc, runtime.Options{Config: runtime.Config{Wait: 2 * time.Second}})
		},
	}.Run()

	run, err := runlog.Collect(&settings.Settings{ReportDir: "reports"}, "")
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]results.Status{}
	for _, test := range run.Tests {
		got[test.Name] = test.Status
	}
	want := map[string]results.Status{"shared page": results.Passed, "false check": results.Failed, "table": results.Failed, "pending": results.Skipped, "elsewhere": results.Failed}
	if status == 0 || !maps.Equal(got, want) {
		t.Fatalf("godog gave %d, and the results are %v; want %v", status, got, want)
	}
	if got := run.Tests[1].Error; !strings.HasPrefix(got, "shop.feature:5: ") {
		t.Errorf("the failure is %q", got)
	}
}
