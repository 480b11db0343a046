package survey

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/lexicon"
)

//go:embed js/seal.js
var sealScript string

// sealOfPage is the object that seal.js leaves in each document.
const sealOfPage = `globalThis[Symbol.for("openqa.seal")]`

// PrepareSeal readies the Tab for Seal. It must come before the first page.
func (t *Tab) PrepareSeal() error {
	return t.context.AddInitScript(playwright.Script{Content: &sealScript})
}

// Seal lets nothing more leave the Tab, for good, but requests for the files
// that a page is drawn with.
func (t *Tab) Seal(ctx context.Context) error {
	t.sealed.Store(true)
	// The order of init scripts is not defined, and seal.js runs only once.
	if err := t.context.AddInitScript(playwright.Script{Content: new(sealScript + sealOfPage + ".on = true")}); err != nil {
		return err
	}
	_, err := t.inEachFrame(ctx, sealOfPage+`.on = true, ""`)
	return err
}

// Held names something that the sealed Tab has tried to send, or returns "".
// It first has the pages do what they have put off, which leaves them unfit for other use.
func (t *Tab) Held(ctx context.Context) (string, error) {
	if _, err := t.inEachFrame(ctx, sealOfPage+`.hurry(), ""`); err != nil {
		return "", err
	}
	if _, err := t.Look(ctx); err != nil { // by then, requests have reached the route
		return "", err
	}
	if request := t.stopped.Load(); request != nil {
		return *request, nil
	}
	return t.inEachFrame(ctx, sealOfPage+".held")
}

// inEachFrame evaluates expression in every sealable document, and joins the texts that it gives.
func (t *Tab) inEachFrame(ctx context.Context, expression string) (string, error) {
	ctx, cancel := t.bounded(ctx)
	defer cancel()
	return within(ctx, func() (string, error) {
		var texts strings.Builder
		for _, page := range t.context.Pages() {
			for _, frame := range page.Frames() {
				if frame.URL() == "" { // a lazy frame, which has no document to answer
					continue
				}
				text, err := frame.Evaluate(sealOfPage + " ? (" + expression + `) : ""`)
				if err == nil {
					fmt.Fprint(&texts, text)
				} else if !frame.IsDetached() {
					return "", err
				}
			}
		}
		return texts.String(), nil
	})
}

var assetName = regexp.MustCompile(`(?i)\.(m?js|css|woff2?|ttf|otf|png|jpe?g|gif|svg|webp|avif|ico)$`)

// isAsset reports whether r asks for a file that a page is drawn with. One
// with a query, unless that is a version, may be a message in disguise.
func isAsset(r playwright.Request) bool {
	u, err := url.Parse(r.URL())
	if err != nil || r.Method() != http.MethodGet || !slices.Contains([]string{"script", "stylesheet", "font", "image"}, r.ResourceType()) {
		return false
	}
	query := u.Query()
	query.Del("v")
	return assetName.MatchString(u.Path) && len(query) == 0 && (r.ResourceType() != "image" || !lexicon.IsCommand("", r.URL()))
}
