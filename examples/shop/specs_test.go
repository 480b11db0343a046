package shop

import (
	"net/http/httptest"
	"os"
	"testing"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/internal/testkit/mailtest"
)

// pass runs spec files, frozen, against a shop. With no mailURL they read the shop's own outbox.
func pass(t *testing.T, opts Options, mailURL string, files ...string) {
	server := httptest.NewServer(New(opts))
	defer server.Close()
	s, err := settings.Load(".", map[string]string{
		"BASE_URL": server.URL, "OPENQA_MAIL_URL": mailURL, "OPENQA_FROZEN": "true", "OPENQA_REPORT_DIR": t.TempDir(), "OPENQA_STATE_DIR": t.TempDir(),
	})
	if err != nil {
		t.Fatal(err)
	}
	runner, err := suite.Open(s, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	for _, file := range files {
		src, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		spec, err := specfiles.ParseSuite(s, file, src)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range runner.Run(t.Context(), spec) {
			if test.Status != results.Passed {
				t.Errorf("%q is %s: %s", test.Name, test.Status, test.Error)
			}
		}
	}
}

func TestSpecsOfWhatIsAroundThePage(t *testing.T) {
	pass(t, Options{}, "", "tests/signup.spec.yaml", "tests/offer.spec.yaml", "tests/network.spec.yaml")
}

func TestSignUpThroughMailpit(t *testing.T) {
	url, smtp := mailtest.Start(t)
	pass(t, Options{SMTP: smtp}, url, "tests/signup.spec.yaml")
}
