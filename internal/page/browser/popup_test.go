// playwright-go reads a frame's page, unguarded, while it routes a popup's first request.
//go:build !race

package browser_test

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func TestPopupsSendHeadersOnlyToTheApp(t *testing.T) {
	app, other := newSite(t), newSite(t)
	page := browsertest.Context(t, browser.ContextOptions{BaseURL: app.URL, Config: testconfig.Config{Headers: map[string]string{"x-key": "k"}}}).Page
	must(page.Goto(app.URL + "/back"))
	for _, to := range []string{other.URL + "/from-popup", app.URL + "/in-popup"} {
		popup := must(page.ExpectPopup(func() error {
			_, err := page.Evaluate(`u => { open(u) }`, "/popup?to="+to)
			return err
		}))
		if err := popup.GetByText("arrived").WaitFor(); err != nil {
			t.Fatal(err)
		}
	}
	app.want(t, "/popup", "k")
	app.want(t, "/in-popup", "k")
	other.want(t, "/from-popup", "")
}
