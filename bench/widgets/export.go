package main

import (
	"context"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/export"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/gotest"
)

// measureExport is measureGallery for the export of those tests that pass.
func measureExport(ctx context.Context, gallery string, wanted *regexp.Regexp, bugs map[string]string) (s score, err error) {
	scratch, err := os.MkdirTemp("", "openqa-widgets-")
	if err != nil {
		return s, err
	}
	defer os.RemoveAll(scratch)
	ran, err := run(ctx, gallery, "", func(test string) bool { return wanted.MatchString(gallery + "/" + test) })
	s.tests = len(ran)
	ran = slices.DeleteFunc(ran, func(test results.Test) bool {
		if test.Status != results.Passed {
			fmt.Printf("FAILED  %s/%s, as a spec: %s\n", gallery, test.Name, test.Error)
		}
		return test.Status != results.Passed
	})
	if err != nil || len(ran) == 0 {
		return s, err
	}
	project, err := settings.Load(scratch, map[string]string{})
	if err != nil {
		return s, err
	}
	project.Root = home
	exported, err := export.Print(ctx, project, export.Options{Ran: ran})
	if err != nil {
		return s, err
	}
	for _, gap := range exported.Gaps {
		fmt.Println("GAP    ", gap)
	}
	if *printCode {
		tests, _, _ := strings.Cut(string(exported.Source), "// The rest of the file")
		fmt.Print(tests)
	}
	binary, err := exported.Build(ctx, ".", scratch, os.Environ())
	if err != nil {
		return s, err
	}
	try := func(bug, pattern string) (output string) {
		server := httptest.NewServer(site(bug))
		defer server.Close()
		cmd := exec.CommandContext(ctx, binary, "-test.v", "-test.run=/"+pattern)
		cmd.Dir, cmd.Env = home, append(os.Environ(), "BASE_URL="+server.URL)
		out, _ := cmd.CombinedOutput() // it says which tests failed
		return string(out)
	}
	ended := func(output, verdict, test string) bool {
		return regexp.MustCompile(`--- ` + verdict + `: \w+/` + regexp.QuoteMeta(gotest.SubtestName(test)) + ` `).MatchString(output)
	}
	healthy := try("", "")
	for _, test := range ran {
		if ended(healthy, "PASS", test.Name) {
			s.passed++
		} else {
			why := regexp.MustCompile(`/` + regexp.QuoteMeta(gotest.SubtestName(test.Name)) + `\n((?: .*\n)*)`).FindString(healthy)
			fmt.Printf("FAILED  %s%s", gallery, why)
		}
	}
	for _, bug := range slices.Sorted(maps.Keys(bugs)) {
		if !*withBugs || !wanted.MatchString(gallery+"/"+bugs[bug]) {
			continue
		}
		if s.bugs++; !ended(healthy, "PASS", bugs[bug]) {
			continue
		}
		if ended(try(bug, "^"+regexp.QuoteMeta(gotest.SubtestName(bugs[bug]))+"$"), "FAIL", bugs[bug]) {
			s.caught++
		} else {
			fmt.Printf("MISSED  %s/%s\n", gallery, bug)
		}
	}
	return s, ctx.Err()
}
