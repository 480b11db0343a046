package dashboard

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/examples/shop"
)

func TestTheLabShowsTheLivePage(t *testing.T) {
	app := httptest.NewServer(shop.New(shop.Options{}))
	defer app.Close()
	spec := "url: " + app.URL + "\ntests:\n  - name: Buys a fern\n    steps:\n      - Go to /plants\n      - Click the \"Fern\" link # the first\n      - I see \"$12.00\"\n"
	r := newRig(t, map[string]string{"tests/buy.spec.yaml": spec})
	r.expect("POST /api/live/step", `{"step": "Go back"}`, 400, "no session")
	r.expect("GET /api/live/page", "", 409)
	r.expect("POST /api/live", `{"path": "../buy.spec.yaml", "line": 5}`, 404)
	r.expect("POST /api/live", `{"path": "tests/buy.spec.yaml", "line": 1}`, 400, "in no test")

	w := r.open("lab/spec/tests/buy.spec.yaml")
	must(t, w.GetByLabel("Spec source").Focus())
	must(t, w.Keyboard().Press("ArrowUp"))
	must(t, w.Keyboard().Press("ArrowUp"))
	w.click("button", "Run to this line")
	w.shows("Ran 1 step", app.URL+"/plants")
	picture := w.Locator(".live img")
	must(t, expect.Locator(picture).ToHaveJSProperty("naturalWidth", 1280))

	// The picture is clicked while the next one is on its way.
	must(t, w.Route("**/api/live/page*", func(playwright.Route) {}))
	w.click("button", "Run this step")
	w.shows(`Plan: click the "Fern" link`, app.URL+"/plants/fern")
	box, err := picture.BoundingBox()
	must(t, err)
	const brandX, brandY = 250.0, 32.0
	must(t, picture.Click(playwright.LocatorClickOptions{Position: &playwright.Position{X: brandX * box.Width / 1280, Y: brandY * box.Width / 1280}}))
	w.holds("A step to try", `Click the "Fern & Friends" link`)
	w.fill("A step to try", `"Add to basket" is visible`)
	w.click("button", "Try")
	w.click("button", "Add to the spec")
	w.holds("Spec source", strings.Replace(spec, "      - I see", "      - '\"Add to basket\" is visible'\n      - I see", 1))
	w.click("button", "Close")
	w.shows("No page is open")
	r.expect("GET /api/live/page", "", 409)
}
