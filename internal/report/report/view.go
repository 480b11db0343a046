package report

import (
	"encoding/base64"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/report/history"
)

// What keeps the HTML small enough to open. The JSON report has the rest.
const (
	pictureBudget = 6 << 20  // bytes of screenshots held in the page itself
	detailBudget  = 24 << 20 // bytes of exchanges, notes and problems
	longestDetail = 6000     // characters in one of those, or in an error
	briefDetail   = 120      // the same, once the budget is spent
	mostProblems  = 50       // for one step
)

// The views are results as web/types.d.ts describes them: with Plans in
// English and long texts cut. A field here hides the embedded one of its name.
type (
	runView struct {
		*results.Run
		Headline string            `json:"headline"`
		Status   results.Status    `json:"status"`
		Spent    string            `json:"spent"`
		Blames   map[string]string `json:"blames"`
		Groups   []diagnose.Group  `json:"groups,omitempty"`
		Pictures map[string]string `json:"pictures"` // data: URLs by path
		Tests    []testView        `json:"tests"`
	}
	testView struct {
		*results.Test
		Error   string           `json:"error,omitempty"`
		Marks   []string         `json:"marks,omitempty"`
		Trail   []results.Status `json:"trail,omitempty"`
		Steps   []stepView       `json:"steps"`
		Earlier []attemptView    `json:"earlier,omitempty"`
	}
	attemptView struct {
		Error string     `json:"error"`
		Steps []stepView `json:"steps"`
	}
	stepView struct {
		results.Step
		Plan         []string `json:"plan,omitempty"`
		Marks        []string `json:"marks,omitempty"`
		MoreProblems int      `json:"moreProblems,omitempty"`
	}
)

func newRunView(run *results.Run, earlier trails, reportDir string) runView {
	v := runView{
		Run: run, Headline: Headline(run), Status: overall(run), Spent: usageLine(run.ModelCalls, run.Usage),
		Blames: blameLabels, Groups: diagnose.Groups(run), Tests: make([]testView, len(run.Tests)),
	}
	v.Pictures = failurePictures(run, v.Groups, reportDir)
	budget := budget(detailBudget)
	// Failures have the first claim on the budget.
	for _, passed := range []bool{false, true} {
		for i := range run.Tests {
			if t := &run.Tests[i]; passed == (t.Status == results.Passed) {
				v.Tests[i] = budget.test(t)
				v.Tests[i].Trail = earlier[history.TestID{File: t.File, Name: t.Name}]
			}
		}
	}
	return v
}

// A budget is how many more bytes of detail the page may hold.
type budget int

func (b *budget) clip(text string) string {
	limit := longestDetail
	if *b <= 0 {
		limit = briefDetail
	}
	text = prose.Clip(text, limit)
	*b -= budget(len(text))
	return text
}

func (b *budget) test(t *results.Test) testView {
	v := testView{Test: t, Error: prose.Clip(t.Error, longestDetail), Marks: testMarks(t), Steps: b.steps(t.Steps)}
	for _, attempt := range t.Earlier {
		v.Earlier = append(v.Earlier, attemptView{prose.Clip(attempt.Error, longestDetail), b.steps(attempt.Steps)})
	}
	return v
}

func (b *budget) steps(steps []results.Step) []stepView {
	views := make([]stepView, len(steps))
	for i, step := range steps {
		v := &views[i]
		v.Step, v.Marks = step, stepMarks(&step)
		for _, op := range step.Plan {
			v.Plan = append(v.Plan, op.String())
		}
		if step.Failure != nil {
			v.Failure = new(*step.Failure)
			for _, text := range []*string{&v.Failure.Message, &v.Failure.Expected, &v.Failure.Actual} {
				*text = prose.Clip(*text, longestDetail)
			}
		}
		v.MoreProblems = max(0, len(step.Problems)-mostProblems)
		v.Problems = changed(step.Problems[v.MoreProblems:], func(p *results.Problem) { p.Message, p.URL = b.clip(p.Message), b.clip(p.URL) })
		v.Exchange = changed(step.Exchange, func(t *results.Turn) { t.Text, t.Result = b.clip(t.Text), b.clip(t.Result) })
		v.Notes = changed(step.Notes, func(n *results.Note) { n.Text, n.Data = b.clip(n.Text), b.clip(n.Data) })
		v.Heals = changed(step.Heals, func(h *results.Heal) { h.Before, h.After = nil, nil })
	}
	return views
}

// changed returns a copy of items with change applied to each.
func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}

// failurePictures returns the screenshots of failures, one of each cause
// first, so that the page still explains them when it is sent on alone.
func failurePictures(run *results.Run, groups []diagnose.Group, reportDir string) map[string]string {
	pictures := map[string]string{}
	root, err := os.OpenRoot(reportDir)
	if err != nil {
		return pictures
	}
	defer func() { _ = root.Close() }()
	var firsts, others []int
	for _, g := range groups {
		firsts, others = append(firsts, g.Tests[0]), append(others, g.Tests[1:]...)
	}
	var paths []string
	for _, i := range append(firsts, others...) {
		if step := failedStep(&run.Tests[i]); step != nil {
			paths = append(paths, step.Screenshot)
		}
	}
	for _, bug := range run.PossibleBugs {
		paths = append(paths, bug.Screenshot)
	}
	left := pictureBudget
	for _, path := range paths {
		if path == "" || pictures[path] != "" {
			continue
		}
		data, err := root.ReadFile(filepath.FromSlash(path))
		if left -= len(data); left < 0 {
			break
		}
		if kind := http.DetectContentType(data); err == nil && strings.HasPrefix(kind, "image/") {
			pictures[path] = "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
		}
	}
	return pictures
}
