package launch

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// ExploreTitle names a run that explores an app first.
const ExploreTitle = "Explored flows"

// Title names, for the history, the run that o and s select.
func (o Options) Title(s *settings.Settings) string {
	switch {
	case o.RerunOf != "":
		return "Failed tests again"
	case len(o.Targets) == 1:
		return o.Targets[0].String()
	case len(o.Targets) > 1:
		return prose.Count(len(o.Targets), "spec")
	case s.Tags != "" || s.Grep != "":
		return "Tests matching " + strings.TrimSpace(s.Tags+" "+s.Grep)
	}
	return "All specs"
}

// Recorded returns o, whose OnEvent must be set, with callbacks that also put
// the flows, notes and possible bugs in record.
func Recorded(s *settings.Settings, record *report.Recorder, o author.Options) author.Options {
	onEvent, onTest := o.OnEvent, o.OnTest
	o.OnEvent = func(e explore.Event) {
		switch {
		case e.Flow != nil:
			record.Add(foundFlow(*e.Flow, results.FlowFound, ""))
		case e.Finding != nil:
			record.Add(foundBug(s, record.ID(), e.Finding))
		case e.Page != "":
			record.Doing("Looking at " + e.Page)
		case e.Note != "":
			record.Add(results.Found{Notes: []string{e.Note}})
		}
		onEvent(e)
	}
	o.OnTest = func(t author.Test) {
		fate := results.FlowDropped
		if t.Kept {
			fate = results.FlowKept
		}
		record.Add(foundFlow(t.Flow, fate, t.Why))
		if onTest != nil {
			onTest(t)
		}
	}
	return o
}

func foundFlow(found explore.Flow, fate results.Fate, why string) results.Found {
	flow := results.Flow{Name: found.Name, Priority: string(found.Priority), Steps: []string{}, Fate: fate, Why: why}
	for _, step := range found.Steps {
		flow.Steps = append(flow.Steps, step.String())
	}
	return results.Found{Flows: []results.Flow{flow}}
}

// foundBug saves f's picture in the run's folder, or else goes without it.
func foundBug(s *settings.Settings, runID string, f *explore.Finding) results.Found {
	bug := results.Finding{Title: f.Title, Detail: f.Detail, URL: f.URL, Steps: f.Steps, Problems: f.Problems}
	sum := sha256.Sum256(f.Screenshot)
	picture := path.Join(runlog.RunsFolder, runID, fmt.Sprintf("bug-%x.png", sum[:6]))
	if len(f.Screenshot) > 0 && atomicfile.Write(filepath.Join(s.ReportDir, picture), f.Screenshot, 0o644) == nil {
		bug.Screenshot = picture
	}
	return results.Found{PossibleBugs: []results.Finding{bug}}
}
