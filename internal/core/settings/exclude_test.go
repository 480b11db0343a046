package settings

import "testing"

func TestExcluded(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"tests/**/old.spec.yaml", "tests/old.spec.yaml", true},
		{"tests/**/old.spec.yaml", "tests/a/b/c/old.spec.yaml", true},
		{"tests/**/old.spec.yaml", "tests/a/gold.spec.yaml", false},
		{"tests/**/old.spec.yaml", "more/tests/old.spec.yaml", false},
		{"tests/**/old.spec.yaml", "tests/a", false},
		{"*.{feature,spec.yml}", "a/b.spec.yml", true},
		{"drafts/", "a/drafts/b.feature", true},
		{"drafts/**", "a/drafts", true},
		{"/drafts", "a/drafts", false},
		{"./drafts", "drafts/a/b.feature", true},
	} {
		if got := (&Settings{Exclude: []string{c.pattern}}).Excluded(c.name); got != c.want {
			t.Errorf("%s excludes %s: got %t", c.pattern, c.name, got)
		}
	}
}
