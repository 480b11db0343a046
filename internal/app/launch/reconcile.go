package launch

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// reconcile makes run, which holds what the tests logged, agree with
// the manifest and with go. A test stays passed only if go passed it too, and
// whatever go failed is a failed test or one of the run's errors.
func reconcile(run *results.Run, packages []*goPackage, said *verdicts, redact func(string) string) {
	owners := map[string]*goPackage{} // by the file of a spec that is data, and else by folder
	for _, pkg := range packages {
		for _, spec := range pkg.specs {
			owners[spec.File] = pkg
		}
		if pkg.specs == nil {
			owners[path.Clean(pkg.dir)] = pkg
		}
	}
	logged := map[*goPackage][]*results.Test{}
	for i := range run.Tests {
		test := &run.Tests[i]
		owner := cmp.Or(owners[test.File], owners[path.Clean(test.Package)])
		logged[owner] = append(logged[owner], test)
	}
	var added []results.Test
	for _, pkg := range packages {
		r := reconciler{run: run, pkg: pkg, said: cmp.Or(pkg.said, said.of(pkg.importPath)), logged: logged[pkg], redact: redact}
		r.checkLogged()
		r.addMissing()
		r.addUnlogged()
		r.checkPackage()
		added = append(added, r.added...)
	}
	run.Tests = append(run.Tests, added...)
	slices.SortStableFunc(run.Tests, func(a, b results.Test) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// A reconciler works on one package.
type reconciler struct {
	run    *results.Run
	pkg    *goPackage
	said   *packageVerdict
	logged []*results.Test
	redact func(string) string

	added     []results.Test
	accounted map[string]bool // the Go tests that the runtime knows to have failed
	blamed    bool            // a failure in this package is on record
}

// stopped says what ended the package's binary early, if anything did.
func (r *reconciler) stopped() string {
	switch {
	case r.run.Interrupted:
		return ""
	case r.said.build != "":
		return runlog.NotBuilt + "\n" + r.said.build
	}
	return r.said.crash.String()
}

func (r *reconciler) fail(test *results.Test, reasons ...string) {
	reasons = slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" })
	test.Status, test.SkipReason, test.Error = results.Failed, "", r.redact(strings.Join(reasons, "\n"))
	r.blamed = true
}

// failUnfinished fails a test that has no result, for whatever stopped its binary.
func (r *reconciler) failUnfinished(test *results.Test, what string) {
	stopped := r.stopped()
	r.fail(test, what, stopped)
	switch {
	case stopped == "":
		test.Unfinished = results.CutShort
	case r.said.build != "":
		test.Unfinished = results.NotBuilt
	default:
		test.Unfinished = results.Died
	}
}

func (r *reconciler) checkLogged() {
	// Several tests may share one Go test, as godog's scenarios do. The failure
	// of one then accounts for go's verdict on all.
	r.accounted = map[string]bool{}
	for _, test := range r.logged {
		if test.Status == results.Failed {
			r.accounted[test.GoTest] = true
		}
	}
	for _, test := range r.logged {
		said := cmp.Or(r.said.tests[test.GoTest], &verdict{})
		switch {
		case test.Error == runlog.NotStarted && said.action == "skip":
			test.Status, test.Error, test.Unfinished = results.Skipped, "", ""
		case test.Error == runlog.NotStarted, test.Error == runlog.NotFinished:
			r.failUnfinished(test, test.Error)
		case test.Status == results.Failed && path.Ext(test.File) == ".go" && test.FailedAttempt().FailedStep() < 0:
			r.fail(test, test.Error, said.output.String(), r.stopped()) // only go has what the test's own code said
		case test.Status == results.Failed:
			r.blamed = true
		case test.Status == results.Flaky && said.action == "fail":
			r.problem(fmt.Sprintf("%s:%d: `go test` failed the flaky test %q, as --fail-on-flaky has it do", test.File, test.Line, test.Name))
		case said.action == "fail" && !r.accounted[test.GoTest]: // such as a data race, or a panic in a cleanup
			r.fail(test, "`go test` failed this test", said.output.String(), r.stopped())
		case said.action == "" && r.said.action != "pass" && test.Status != results.Skipped:
			r.failUnfinished(test, runlog.NotFinished)
		}
	}
}

// addMissing adds the tests of the manifest that never reported.
func (r *reconciler) addMissing() {
	type place struct {
		file string
		line int
	}
	names, reported := map[place][]string{}, map[string]bool{}
	for _, test := range r.logged {
		at := place{test.File, test.Line}
		names[at], reported[test.File] = append(names[at], test.Name), true
	}
	rows := map[place]int{}
	for _, test := range r.pkg.expected {
		rows[place{test.File, test.Line}]++
	}
	for _, test := range r.pkg.expected {
		at := place{test.File, test.Line}
		// The count matters as well as the name, which may have had a secret removed.
		switch invalid := test.Error != ""; {
		case invalid && reported[test.File], len(names[at]) >= rows[at], slices.Contains(names[at], test.Name):
			continue
		case test.Status == results.Skipped:
		case r.said.action == "pass":
			r.fail(&test, "the manifest lists this test, but it did not run: run `openqa generate`", test.Error)
		case invalid:
			r.fail(&test, test.Error, r.stopped())
		default:
			r.failUnfinished(&test, runlog.NotStarted)
		}
		test.Steps = []results.Step{}
		r.added = append(r.added, test)
	}
}

// addUnlogged records the Go tests that failed, or never ended, unknown to the runtime.
func (r *reconciler) addUnlogged() {
	known, explained := map[string]bool{}, map[string]bool{}
	for _, test := range r.logged {
		known[test.GoTest] = true
	}
	var failed []string
	for _, name := range slices.Sorted(maps.Keys(r.said.tests)) {
		if action := r.said.tests[name].action; action == "fail" || action == "" {
			failed = append(failed, name)
			for parent := path.Dir(name); parent != "." && parent != "/"; parent = path.Dir(parent) {
				explained[parent] = true
			}
		}
	}
	for _, name := range failed {
		said := r.said.tests[name]
		if known[name] || explained[name] || r.accounted[path.Dir(name)] {
			continue
		}
		i := slices.IndexFunc(r.pkg.written, func(f goFunc) bool { return f.name == funcOf(name) })
		switch {
		case i >= 0:
			f := r.pkg.written[i]
			test := results.Test{File: f.file, Line: f.line, Name: name, Package: path.Clean(r.pkg.dir), GoTest: name, Steps: []results.Step{}}
			if output := said.output.String(); output != "" {
				r.fail(&test, output, r.stopped())
			} else {
				r.failUnfinished(&test, runlog.NotFinished)
			}
			r.added = append(r.added, test)
		case said.action == "fail": // a spec, outside any of its tests
			r.problem(name+" failed", said.output.String())
		}
	}
}

// checkPackage records a failure of the package that nothing else accounts for.
func (r *reconciler) checkPackage() {
	if r.said.action == "fail" && !r.run.Interrupted && !r.blamed {
		r.problem(r.pkg.dir+" failed", r.said.output.String(), r.stopped())
	}
}

func (r *reconciler) problem(reasons ...string) {
	var holder results.Test
	r.fail(&holder, reasons...)
	r.run.Errors = append(r.run.Errors, holder.Error)
}
