// This godog suite defines two steps, and leaves the others to openqa.
package list_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/cucumber/godog"
	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/runtime"
	"github.com/openqa-go/openqa/runtime/qagodog"
)

func TestFeatures(t *testing.T) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "list.html") }))
	defer app.Close()

	suite := godog.TestSuite{
		Options: &godog.Options{Format: "pretty", TestingT: t},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			sc.Step(`^the list already holds "(.*)"$`, func(ctx context.Context, plant string) error {
				_, err := qagodog.Page(ctx).Goto("/?plant=" + url.QueryEscape(plant))
				return err
			})
			sc.Step(`^the list has (\d+) plants$`, func(ctx context.Context, n int) error {
				return playwright.NewPlaywrightAssertions().Locator(qagodog.Page(ctx).Locator("li")).ToHaveCount(n)
			})
			qagodog.Register(t, sc, runtime.Options{URL: app.URL}) // last, since it matches any step
		},
	}
	if suite.Run() != 0 {
		t.Fail()
	}
}
