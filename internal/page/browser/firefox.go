package browser

import (
	"path/filepath"
	"runtime"
)

// firefoxNames lists where the machine's own Firefox may be.
func firefoxNames() []string {
	names := []string{"firefox-esr", "firefox"}
	switch runtime.GOOS {
	case "darwin":
		names = append(names, "/Applications/Firefox.app/Contents/MacOS/firefox")
	case "windows":
		names = append(names, inProgramFolders(`Mozilla Firefox\firefox.exe`)...)
	}
	return names
}

// isStockFirefox reports whether path is Mozilla's Firefox, which speaks
// WebDriver BiDi, and not Playwright's build, which has a protocol of its own.
func isStockFirefox(path string) bool {
	dir := filepath.Dir(path)
	return path != "" && !exists(filepath.Join(dir, "playwright.cfg")) && !exists(filepath.Join(dir, "..", "Resources", "playwright.cfg"))
}

// sharesFocus reports whether the contexts of o's browser have one focus between
// them. In stock Firefox a window that opens makes another test's field lose it.
func sharesFocus(o Options) bool {
	if o.name() != Firefox || o.URL != "" {
		return false
	}
	path, _ := Executable(o) // a launch will say what is wrong
	return isStockFirefox(path)
}

// firefoxUses is how many contexts a stock Firefox serves. It gets slower with each.
const firefoxUses = 25

const denied = 2 // unless a context grants it

// firefoxPreferences go beyond Playwright's own.
var firefoxPreferences = map[string]any{
	// Nobody is there to read a PDF or to answer a question.
	"pdfjs.disabled": true,
	"permissions.default.desktop-notification": denied,
	"permissions.default.geo":                  denied,

	// Firefox would fetch or send these by itself.
	"browser.chrome.site_icons":              false,
	"app.normandy.enabled":                   false,
	"browser.region.network.url":             "",
	"browser.region.update.enabled":          false,
	"dom.push.connection.enabled":            false,
	"extensions.blocklist.enabled":           false,
	"extensions.systemAddon.update.enabled":  false,
	"network.captive-portal-service.enabled": false,
	"network.dns.disablePrefetch":            true,
	"network.trr.mode":                       5, // no DNS over HTTPS
	"services.settings.server":               "data:,#remote-settings-dummy/v1",
	"toolkit.telemetry.enabled":              false,
	"toolkit.telemetry.server":               "",
	"toolkit.telemetry.unified":              false,
}
