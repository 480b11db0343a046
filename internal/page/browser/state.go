package browser

import (
	"context"
	"encoding/json"
	"os"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

// A stateFile is Playwright's storage state, and the session storage that it leaves out.
type stateFile struct {
	Cookies  json.RawMessage `json:"cookies"`
	Origins  json.RawMessage `json:"origins"`
	Sessions sessions        `json:"sessionStorage,omitempty"`
}

// sessions holds the session storage of each origin, as a JSON list of pairs.
type sessions map[string]string

// SaveState writes the cookies and storage of c to path, for this user's eyes only.
func SaveState(ctx context.Context, c playwright.BrowserContext, path string) error {
	partial := path + ".partial"
	defer func() { _ = os.Remove(partial) }()
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return err
	}
	open, err := bounded(ctx, openTimeout, func() (sessions, error) {
		_, err := c.StorageState(playwright.BrowserContextStorageStateOptions{Path: &partial, IndexedDB: new(true)})
		return openSessions(c), err
	})
	if err != nil {
		return err
	}
	state, err := readState(partial)
	if err != nil {
		return err
	}
	state.Sessions = open
	data, _ := json.Marshal(state) // it was JSON
	return atomicfile.Write(path, data, 0o600)
}

func readState(path string) (state stateFile, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	return state, err
}

// openSessions returns the session storage of the documents that are open. The first tab's counts.
func openSessions(c playwright.BrowserContext) sessions {
	found := sessions{}
	for _, page := range c.Pages() {
		for _, frame := range page.Frames() {
			for _, origin := range Origins(frame.URL()) {
				// It fails in a sandboxed frame, which has none.
				items, _ := frame.Evaluate(`JSON.stringify(Object.keys(sessionStorage).map(key => [key, sessionStorage.getItem(key)]))`)
				if list, _ := items.(string); len(list) > len("[]") && found[origin] == "" {
					found[origin] = list
				}
			}
		}
	}
	return found
}

// restoreSessions gives page the session storage of a state file. It does so
// once, on an empty page that the app does not serve, so that a logout lasts.
func restoreSessions(page playwright.Page, statePath string) error {
	if statePath == "" {
		return nil
	}
	state, err := readState(statePath)
	if err != nil || len(state.Sessions) == 0 {
		return err
	}
	err = page.Route("**/*", func(route playwright.Route) {
		_ = route.Fulfill(playwright.RouteFulfillOptions{ContentType: new("text/html"), Body: `<link rel=icon href="data:,">`})
	})
	if err != nil {
		return err
	}
	for origin, items := range state.Sessions {
		if _, err := page.Goto(origin + "/"); err != nil {
			return err
		}
		if _, err := page.Evaluate(`items => JSON.parse(items).forEach(([key, value]) => sessionStorage.setItem(key, value))`, items); err != nil {
			return err
		}
	}
	if _, err := page.Goto("about:blank"); err != nil {
		return err
	}
	return page.UnrouteAll()
}
