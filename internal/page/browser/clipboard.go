package browser

import "slices"

// withClipboard adds to a context's permissions what Chromium lets a person's
// click do unasked, and a headless one does not. The other browsers know no such permission.
func withClipboard(permissions []string, browser string) []string {
	if browser != "chromium" {
		return permissions
	}
	return slices.Concat(permissions, []string{"clipboard-read", "clipboard-write"})
}
