package textmatch_test

import (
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
	check(t, textmatch.Compare, []comparison{
		{"11 plants", plan.Contains, "1 plant", false},
		{"1 plant.", plan.Contains, "1 plant", true},
		{"$40 $4.50 -$4 $4,000", plan.Contains, "$4", false},
		{"Total: $4.", plan.Contains, "$4", true},
		{"1.5 and -5 at 12:5", plan.Contains, "5", false},
		{"Order A-5", plan.Contains, "5", true},
		{"Unpaid", plan.Contains, "paid", false},
		{"Not paid", plan.Contains, "paid", true},
		{"Not paid", plan.Shows, "paid", false},
		{"No\npaid", plan.Shows, "paid", true},
		{"Not paid, then paid", plan.Shows, "paid", true},
		{"注文が完了しました", plan.Shows, "完了", true},
		{" Ada’s\u00a0 fern\n", plan.Equals, "Ada's fern", true},
		{"anything", plan.Contains, "", false},
		{"Ferns", plan.StartsWith, "Fern", false},
		{"Total 13", plan.EndsWith, "3", false},
		{"$1,200.50", plan.MoreThan, "1200", true},
		{"3 of 9", plan.AtLeast, "1", false},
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
