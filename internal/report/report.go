// Package report writes what a run found as JSON, HTML, Markdown and JUnit XML.
package report

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/atomicfile"
	"github.com/openqa-go/openqa/internal/results"
	"github.com/openqa-go/openqa/internal/settings"
)

// Finish writes run's reports.
func Finish(_ context.Context, s *settings.Settings, run *results.Run) error {
	data, err := json.MarshalIndent(run, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(s.ReportDir, "latest.json"), append(data, '\n'), 0o644)
}
