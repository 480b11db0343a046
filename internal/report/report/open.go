package report

import (
	"path/filepath"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// Open shows the last HTML report in the user's browser.
func Open(s *settings.Settings) error { return OpenInBrowser(filepath.Join(s.ReportDir, LatestHTML)) }
