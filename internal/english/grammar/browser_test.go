package grammar_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

// A verdict is what a step must come to on testdata/traps.html.
type verdict struct {
	step   string
	passes bool
}

func holds(step string) verdict { return verdict{step, true} }

func fails(step string) verdict { return verdict{step, false} }

// These are the traps that only a page can spring. The grammar takes every
// step, so none fails merely for want of a model.
var pageTraps = map[string][]verdict{
	"absence": {
		holds(`Click "Load"`), fails(`I do not see "Wilted"`),
		fails(`I do not see "Dry" in the "Cellar" section`), fails(`"Prune" is not disabled`),
		fails(`The cellar badge does not show "3"`), holds(`I do not see "Dry" in the "Stock" section`),
	},
	"substrings": {
		fails(`I see "1 plant"`), fails(`I see "$4"`), fails(`I see "Paid"`), fails(`The status reads "paid"`),
		holds(`I see "11 plants" and "$4.50"`),
	},
	"subject and scope": {
		fails(`The basket badge shows "3"`), holds(`The basket badge shows "2"`),
		fails(`"Fern" is visible in the Sold column`), holds(`"Moss" is visible in the Sold column`),
		holds(`The "Sold" column on the "Fern" row shows "Moss"`), fails(`"Moss" appears before "Fern"`),
	},
	"source of text": {
		holds(`Type "Orchid" into the Species field`), fails(`I see "Orchid"`), fails(`I see "Secret"`),
		holds(`The Species field contains "Orchid"`),
	},
	"URL and title": {
		holds(`Go to /login?next=/pots`), fails(`I should be on "/pots"`), fails(`The URL contains "/pots"`),
		holds(`Go to /pots-old`), fails(`The URL contains "/pots"`), holds(`The page title is "Traps"`), fails(`The page title is "Pots"`),
	},
	"check and press": {
		holds(`Check "Gift wrap"`), holds(`Check "Gift wrap"`), holds(`"Gift wrap" is checked`), fails(`Check "Stock"`),
		fails(`Ensure "Card" is selected`), holds(`"Card" is not checked`),
		holds(`Press "Delete", accepting the dialog`), holds(`I see "Deleted"`),
	},
	"names": {
		fails(`Click "Water"`), holds(`Click Water for Ivy`), holds(`I see "Watered Ivy"`),
		holds(`Click "#ferns"`), holds(`I see "Tag chosen"`), fails(`I do not see "#stock"`),
		holds(`Click "Accept" if present`), holds(`If "Cookies" is visible, click "Accept"`),
	},
	"waits": {
		holds(`Click "Spin"`), holds(`Wait until "Spinning" disappears`), holds(`I see "Spun"`),
	},
}

func TestTrapsInABrowser(t *testing.T) {
	html, err := os.ReadFile("testdata/traps.html")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(html)
	}))
	t.Cleanup(server.Close)

	for name, verdicts := range pageTraps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, server.URL, waitFor(verdicts))
			for _, v := range verdicts {
				if _, ok := grammar.Parse(v.step, wording.Undeclared); !ok {
					t.Fatalf("%s is not taken", v.step)
				}
				got := s.Run(t.Context(), session.Step{Key: recording.Key{File: "a.spec.yaml", Scope: name, Step: v.step}})
				if (got.Status == results.Passed) != v.passes {
					t.Errorf("%s: %s %v", v.step, got.Status, got.Failure)
				}
			}
		})
	}
}

// waitFor is short where no step acts: the page is still, and each failure takes the whole wait.
func waitFor(verdicts []verdict) time.Duration {
	for _, v := range verdicts {
		if p, _ := grammar.Parse(v.step, wording.Undeclared); v.passes && (!p.HasCheck() || p[0].IsAbsence()) {
			return time.Second
		}
	}
	return 200 * time.Millisecond
}

func open(t *testing.T, url string, wait time.Duration) *session.Session {
	t.Helper()
	root := t.TempDir()
	project := &settings.Settings{Root: root, TestsDir: root, ReportDir: filepath.Join(root, "reports"), StateDir: filepath.Join(root, "state")}
	s := session.New(session.Options{
		Page: browsertest.Page(t), Settings: project, Config: testconfig.Config{Wait: wait}, BaseURL: url,
		Values: placeholder.NewValues(nil, project.Lookup), Store: recording.Open(project), Artifacts: "artifacts",
	})
	t.Cleanup(func() { _ = s.Finish(false) })
	if opened := s.Open(t.Context(), url); opened.Status != results.Passed {
		t.Fatal(opened.Failure)
	}
	return s
}
