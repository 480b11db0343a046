package rowname

import (
	"slices"
	"testing"
)

func TestOf(t *testing.T) {
	got := Of("Buys {{ plant }} as {{env.USER}}", []map[string]string{{"plant": "Fern"}, {"plant": "{{plant}}"}, {"plant": "Fern"}})
	want := []string{"Buys Fern as {{env.USER}} (row 1)", "Buys {{plant}} as {{env.USER}}", "Buys Fern as {{env.USER}} (row 3)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Of("Buys", nil); !slices.Equal(got, []string{"Buys"}) {
		t.Errorf("with no rows, got %q", got)
	}
}
