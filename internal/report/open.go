package report

import (
	"path/filepath"

	"github.com/openqa-go/openqa/internal/desktop"
	"github.com/openqa-go/openqa/internal/settings"
)

// Open shows the last HTML report in the user's browser.
func Open(s *settings.Settings) error { return desktop.Open(filepath.Join(s.ReportDir, LatestHTML)) }
