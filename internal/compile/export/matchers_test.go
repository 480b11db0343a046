package export

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
)

// TestMatchersAgree runs textmatch's cases through the code that is exported for them.
func TestMatchersAgree(t *testing.T) {
	t.Parallel()
	var cases []struct {
		Text, Part    string
		Match         plan.Match
		Negated, Want bool
	}
	if err := json.Unmarshal(must(os.ReadFile("../../core/textmatch/testdata/cases.json")), &cases); err != nil {
		t.Fatal(err)
	}
	f := &file{secrets: secret.New(nil), options: Options{Package: "main"}, imports: map[string]string{}}
	f.code.WriteString("func main() {\n")
	for _, c := range cases {
		if c.Part == "" {
			continue // a check that expects nothing is not exported
		}
		claim := (&group{file: f}).block("t").claim(noted.Operation{Op: plan.Op{Kind: plan.CheckText, Match: c.Match, Value: c.Part, Not: c.Negated}})
		fmt.Fprintf(&f.code, "if (%s).fits(%q) != %t { println(%q) }\n", claim.match, norm.NFC.String(c.Text), c.Want, fmt.Sprintf("%+v", c))
	}
	f.code.WriteString("}\n")
	program := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(program, must(f.assemble()), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "run", program).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("%v; these cases differ:\n%s", err, out)
	}
}
