package series_test

import (
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

func cellsOf(texts, language string) (cells []series.Cell) {
	for text := range strings.SplitSeq(texts, "|") {
		text, stamp, _ := strings.Cut(text, "@")
		cells = append(cells, series.Cell{Text: text, Language: language, Stamp: stamp, Now: time.Date(2030, 1, 10, 15, 0, 0, 0, time.UTC)})
	}
	return cells
}

func TestRead(t *testing.T) {
	const rising, texts = "rising", "texts"
	for _, c := range []struct{ cells, language, want string }{
		{"-$5|Free|$9.00|$40|$130|$1,200.00|$1.5k", "en", rising},
		{"($7.00)|$2.00", "", rising},
		{"9,50 €|130,00 €|1.200,00 €", "de", rising},
		{"CHF 9|CHF 1'200", "de-CH", rising},
		{"1 item|2 items|10 items", "", rising},
		{"#9|#10", "", rising},
		{"9%|12.5%", "", rising},
		{"900 bytes|20 KB|1.2 MB", "", rising},
		{"45 min|2 hours|1 day", "", rising},
		{"2029-12-31|2030-01-02 09:00|2030-01-02T13:00:00+02:00|2030-01-02T12:00:00Z", "", rising},
		{"Dec 31, 2029|Feb 1, 2030 at 9:05 AM|Feb 1, 2030, 12:30 PM|Mon, 1 Apr 2030", "", rising},
		{"3. März 2030|1. Mai 2030|2. Okt. 2030", "de", rising},
		{"31.12.2029|01.02.2030|02.03.30", "", rising},
		{"02/01/2030|13/01/2030|01/02/2030", "en", rising},
		{"01/02/2030|02/01/2030", "en-US", rising},
		{"02/01/2030|01/02/2030", "en-GB", rising},
		{"01/02/2030|02/03/2030", "", rising},
		{"12:10 am|9:05 am|1:00 pm", "", rising},
		{"a year ago|3 days ago|yesterday|2 hours ago|just now|in 5 minutes", "", rising},
		{"Jan 3, 2030@2030-01-03T10:00:00Z|2 days ago@2030-02-01T10:00:00Z", "", rising},
		{"45s|2m 10s|5m|1h 5m|1 day, 2 hours", "", rising},
		{"2 months ago|last week|yesterday|next week", "", rising},
		{"1.2|1.9|1.10.1", "", texts},
		{"Apple|3M|Zed", "", texts},
		{"ORD-9|ORD-10", "", texts},
		{"1.2.9|1.2.10", "", texts},
		{"12 Main Street|7 Oak Avenue", "", texts},
		{"April|Bob|May", "", texts},
		{"March|April|Aug", "", rising},
		{"$1,200|$40|Call us", "", "holds no number"},
		{"$4|€5", "", "unit"},
		{"900 m|1.2 km", "", "unit"},
		{"1.250|2.5", "", "more than one number"},
		{"02/01/2030|01/02/2030", "", "day or with the month"},
		{"2030-01-01|2030-01-02|soon", "", "as a date"},
		{"2029-02-01|Dec 12|Jan 3|2 days ago|Yesterday|Yesterday at 9:00 PM|10:42 AM|5 minutes ago", "", rising},
		{"now@2030-01-10T14:59:55Z|now@2030-01-10T14:59:58Z", "", rising},
		{"Dec 30|tomorrow|Feb 3", "", rising},
		{"10:42 AM|Yesterday", "", "out of order"},
		{"1.2|1.9|1.10", "", texts},
		{"1.10|1.25|1.90", "", rising},
	} {
		values, err := series.Read(cellsOf(c.cells, c.language), "")
		got := map[bool]string{true: texts, false: rising}[values == nil]
		for i := 1; i < len(values); i++ {
			if values[i-1] >= values[i] {
				got = "out of order"
			}
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: %s, want %s", c.cells, got, c.want)
		}
	}
}

func TestAggregate(t *testing.T) {
	cells := cellsOf("$0.10|$0.20|-$1,200.00|Free", "en")
	for of, want := range map[plan.Aggregate]string{plan.Sum: "-1199.7", plan.Average: "-299.925", plan.Minimum: "-1200", plan.Maximum: "0.2"} {
		if got, err := series.Aggregate(cells, of); err != nil || textmatch.FormatNumber(got.Value) != want {
			t.Errorf("the %s is %v (%v), want %s", of, got, err, want)
		}
	}
	if _, err := series.Aggregate(cellsOf("900 KB|1 MB", ""), plan.Sum); err == nil {
		t.Error("two units were added up")
	}
}

func TestRounds(t *testing.T) {
	for text, want := range map[string]bool{"$416.33": true, "416": true, "416.3": true, "$416.00": false, "416.34": false} {
		if shown, _ := series.ReadAmount(text, "en"); shown.Rounds(1249.0/3) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}
