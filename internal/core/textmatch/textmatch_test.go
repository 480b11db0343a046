package textmatch_test

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

type comparison struct {
	actual   string
	match    plan.Match
	expected string
	want     bool
}

func check(t *testing.T, compare func(string, plan.Match, string) (bool, error), cases []comparison) {
	t.Helper()
	for _, c := range cases {
		if got, err := compare(c.actual, c.match, c.expected); got != c.want || err != nil {
			t.Errorf("%q %s %q: got %t, %v", c.actual, c.match, c.expected, got, err)
		}
	}
}

func TestCompare(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.json")
	var cases []struct {
		Text, Part    string
		Match         plan.Match
		Negated, Want bool
	}
	if err = errors.Join(err, json.Unmarshal(data, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		compare := textmatch.Compare
		if c.Negated {
			compare = textmatch.Refutes
		}
		check(t, compare, []comparison{{c.Text, c.Match, c.Part, c.Want}})
	}
}

func TestReadNumber(t *testing.T) {
	const refused = -999
	for _, c := range []struct {
		text, language string
		want           float64
	}{
		{"1,250", "", 1250}, {"1,250", "en", 1250}, {"1,250", "de", 1.25}, {"1.250", "de-DE", 1250}, {"1.250", "de-CH", 1.25},
		{"1.250", "en-GB", 1.25}, {"1.250", "", refused}, {"1.250 €", "", 1250}, {"1.250 €", "en", refused}, {"$3.459", "en", 3.459},
		{"0.250", "", 0.25}, {"0,250", "", 0.25}, {"12,50 €", "", 12.5}, {"1.250,50", "", 1250.5}, {"1,250.500", "de", 1250.5},
		{"1.250.000", "", 1250000}, {"₹1,23,456", "", 123456}, {"CHF 1'250.50", "", 1250.5}, {"1\u202f250,5", "fr", 1250.5}, {"1234.567", "", 1234.567},
		{"1.5k", "", 1500}, {"2M users", "", 2e6}, {"$2m", "", 2e6}, {"2m", "", 2}, {"5 MB", "", 5}, {"5kg", "", 5}, {"1.2 million", "", 1.2e6}, {"$.50", "", 0.5},
		{"-5", "", -5}, {"Balance: −$5", "", -5}, {"$-5", "", -5}, {"-CHF 5", "", -5}, {"-R$ 5", "", -5}, {"–5 °C", "", -5}, {"($5.00)", "", -5},
		{"Cart (5)", "", 5}, {"Pay ($5)", "", 5}, {"Fern - $5", "", 5}, {"A-5", "", 5}, {"No.5", "", 5},
		{"3 of 9", "", refused}, {"1\t250", "", refused}, {"1.2.3", "", refused}, {"none", "", refused},
	} {
		got, err := textmatch.ReadNumber(c.text, c.language)
		if err != nil {
			got = refused
		}
		if got != c.want {
			t.Errorf("%q in %q: got %v, %v", c.text, c.language, got, err)
		}
	}
}

func TestRefutesURL(t *testing.T) {
	check(t, textmatch.RefutesURL, []comparison{
		{"http://a.test/Login2?next=/pots", plan.Contains, "login", true},
		{"http://a.test/login?next=%2Fpots", plan.Contains, "/pots", true},
		{"http://a.test/pots", plan.Contains, "login", false},
		{"http://a.test/pots-old", plan.Equals, "/pots", false},
	})
}

func TestCompareURL(t *testing.T) {
	check(t, textmatch.CompareURL, []comparison{
		{"http://a.test/pots/?page=2", plan.Equals, "/pots", true},
		{"http://a.test/pots?page=2", plan.Equals, "/pots?page=3", false},
		{"http://a.test/login?next=/pots", plan.Contains, "/pots", false},
		{"http://a.test/pots-old", plan.Contains, "/pots", false},
		{"http://a.test/shop/pots/7", plan.Contains, "/pots", true},
		{"http://a.test/pots", plan.Equals, "/", false},
		{"about:blank", plan.Equals, "/", false},
		{"http://a.test/pots", plan.Equals, "http://a.test", false},
		{"http://a.test/pots", plan.Equals, "http://b.test/pots", false},
		{"http://a.test/pots", plan.Equals, "a.test/pots", true},
		{"http://a.test/#/active", plan.Equals, "/", false},
		{"http://a.test/app/#/active", plan.Equals, "#/active", true},
		{"http://a.test/app/#/active", plan.EndsWith, "/active", true},
		{"http://a.test/?q=red+fern", plan.Contains, "q=red fern", true},
		{"http://a.test/pots/7", plan.Regexp, `^/pots/\d+$`, true},
	})
}
