package report

import (
	"path/filepath"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
)

func TestJUnitAsJenkinsAndGitLabReadIt(t *testing.T) {
	for _, variable := range []string{"CI_PROJECT_DIR", "WORKSPACE"} {
		t.Run(variable, func(t *testing.T) {
			checkout := t.TempDir()
			t.Setenv(variable, checkout)
			root := filepath.Join(checkout, "e2e")
			data, err := junit(&results.Run{Tests: []results.Test{
				{Name: "Pays", File: "tests/v1.2/shop.spec.yaml", Status: results.Failed, Steps: []results.Step{{Status: results.Failed, Screenshot: "runs/1.png"}}},
				{Name: "Waits", File: "tests/cart.feature", Status: results.Flaky, Earlier: []results.Attempt{{Error: "first\nsecond"}}},
			}}, root, filepath.Join(root, "reports"))
			if err != nil {
				t.Fatal(err)
			}
			contains(t, string(data), `<testsuite name="tests/v1.2/shop.spec.yaml"`, `classname="tests.v1_2.shop" file="e2e/tests/v1.2/shop.spec.yaml"`,
				`classname="tests.cart"`, "<stackTrace>first&#xA;second</stackTrace>", "[[ATTACHMENT|e2e/reports/runs/1.png]]")
		})
	}
}
