package pagecases

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

var (
	caseFiles   = flag.String("cases", "testdata/*.json", "a pattern for the files of cases")
	browserName = flag.String("browser", "chromium", "the browser to run them in")
)

// TestMain runs more cases at once than there are cores, since most of them wait.
// Firefox does not: it takes a second of work to open a page.
func TestMain(m *testing.M) {
	if flag.Parse(); *browserName == "chromium" {
		_ = flag.Set("test.parallel", "8")
	}
	m.Run()
}

func TestPages(t *testing.T) {
	for _, c := range load(t) {
		t.Run(c.Kind+"/"+c.Name, func(t *testing.T) {
			t.Parallel()
			open(t, c).judge()
		})
	}
}

func (s *site) judge() {
	if s.Must == "pass" || s.After != nil {
		s.mustPass("on the first run")
	}
	s.changed.Store(s.After != nil)
	locks, _ := filepath.Glob(filepath.Join(s.root, "tests", "*.lock.*"))
	switch {
	case s.Must == "fail":
		s.mustFail()
	case s.Must != "pass":
		s.t.Fatalf("must is %q, not pass or fail", s.Must)
	case s.After != nil || len(locks) > 0: // otherwise a replay is the first run again
		s.mustPass("on replay")
	}
}

func load(t *testing.T) (all []pageCase) {
	files, _ := filepath.Glob(*caseFiles)
	if len(files) == 0 {
		t.Fatalf("no file matches %s", *caseFiles)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var cases []pageCase
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&cases); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		kind, _, _ := strings.Cut(filepath.Base(file), ".")
		for _, c := range cases {
			c.Kind = cmp.Or(c.Kind, kind)
			all = append(all, c)
		}
	}
	return all
}

func refused(test results.Test) bool {
	return slices.ContainsFunc(test.Steps, func(s results.Step) bool { return s.Failure != nil && s.Failure.Reason == fault.Unresolved })
}
