package executor_test

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/browsertest"
)

func TestAnAbsenceOnAMissingPageIsFlagged(t *testing.T) {
	t.Parallel()
	s := open(t, "<h1>Plants</h1>", patient)
	const absence = "op: check_text, match: shows, not: true, value: Weeds"
	if warnings := s.must(absence).Warnings; len(warnings) > 0 {
		t.Errorf("a sound page got the warnings %q", warnings)
	}
	s.must("op: navigate, value: '" + browsertest.Serve(t, nil) + "/typo'")
	if warnings := s.must(absence).Warnings; !strings.Contains(strings.Join(warnings, ""), "error 404") {
		t.Errorf("a missing page got the warnings %q", warnings)
	}
}
