package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/report/report"
)

const (
	// longestOutput is how much of a command's output is returned. Its end holds the failures and the counts.
	longestOutput = 16 << 10

	mostFailures = 10
)

type runArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"specs, folders or FILE:LINE; empty for every test"`
	Grep  string   `json:"grep,omitempty" jsonschema:"only the tests whose names match this regular expression"`
}

func (srv *server) addRunTools(s *mcp.Server) {
	for command, about := range map[string]string{
		"run":   "Run saved tests, and return their results.",
		"prove": "Rerun saved tests with each action left out, to find those that cannot fail.",
	} {
		add(s, command, about, func(ctx context.Context, a runArgs) *mcp.CallToolResult { return srv.run(ctx, command, a) })
	}
	add(s, "failures", "Say where and why each test of the last run failed.", func(context.Context, struct{}) *mcp.CallToolResult {
		text, err := srv.failures()
		if err != nil {
			return textResult(err.Error(), true)
		}
		return textResult(text, false)
	})
}

func (srv *server) run(ctx context.Context, command string, a runArgs) *mcp.CallToolResult {
	args := []string{command}
	if a.Grep != "" {
		args = append(args, "--grep="+a.Grep)
	}
	args = append(args, "--")
	s, err := srv.Settings()
	if err != nil {
		return textResult(err.Error(), true)
	}
	for _, path := range a.Paths {
		// A whole path is never taken for an address, which `run` would explore.
		whole, err := filepath.Abs(specpaths.Locate(s, path))
		if err != nil {
			return textResult(err.Error(), true)
		}
		args = append(args, whole)
	}
	output, code := srv.Command(ctx, args...)
	if cut := len(output) - longestOutput; cut > 0 {
		_, rest, _ := strings.Cut(output[cut:], "\n")
		output = "(earlier lines are left out)\n" + rest
	}
	return textResult(output, code != 0)
}

func (srv *server) failures() (string, error) {
	s, err := srv.Settings()
	if err != nil {
		return "", err
	}
	run, err := report.Read(filepath.Join(s.ReportDir, report.LatestJSON))
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("no test has been run yet: call `run`")
	} else if err != nil {
		return "", err
	}
	parts := run.Errors
	for _, t := range run.Tests {
		if t.Status == results.Failed || t.Status == results.Flaky {
			parts = append(parts, describe(t, s.ReportDir))
		}
	}
	if more := len(parts) - mostFailures; more > 0 {
		parts = append(parts[:mostFailures], "And "+prose.Count(more, "more failure")+".")
	} else if len(parts) == 0 {
		return "Nothing failed in the last run.", nil
	}
	return prose.Printable(strings.Join(parts, "\n\n")), nil
}

func describe(t results.Test, reportDir string) string {
	attempt := t.FailedAttempt()
	lines := []string{fmt.Sprintf("%s:%d: %s (%s)", t.File, t.Line, t.Name, t.Status), attempt.Error}
	if t.Cause != nil {
		lines = append(lines, fmt.Sprintf("cause (%s): %s", t.Cause.Blame, t.Cause.Summary))
	}
	if i := attempt.FailedStep(); i >= 0 {
		step := attempt.Steps[i]
		lines = append(lines, "step: "+step.Text, "page: "+step.URL)
		if step.Screenshot != "" {
			lines = append(lines, "screenshot: "+filepath.Join(reportDir, step.Screenshot))
		}
		if step.Phase == "" && step.File == t.File {
			lines = append(lines, fmt.Sprintf("To try other steps there, open %s:%d.", step.File, step.Line))
		}
	}
	return strings.Join(lines, "\n")
}
