package results

import (
	"slices"
	"testing"
)

func TestRowNames(t *testing.T) {
	got := RowNames("Buys {{ plant }} as {{env.USER}}", []map[string]string{{"plant": "Fern"}, {"plant": "{{plant}}"}, {"plant": "Fern"}})
	want := []string{"Buys Fern as {{env.USER}} (row 1)", "Buys {{plant}} as {{env.USER}}", "Buys Fern as {{env.USER}} (row 3)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := RowNames("Buys", nil); !slices.Equal(got, []string{"Buys"}) {
		t.Errorf("with no rows, got %q", got)
	}
}
