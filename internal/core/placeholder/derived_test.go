package placeholder_test

import (
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

func TestDerivedValues(t *testing.T) {
	for _, c := range []struct {
		text, zone string
		row        map[string]string
		want       string // or, after "!", a part of the error
	}{
		{text: "{{today}} {{today+1}} {{ today - 31 }}", want: "2028-01-31 2028-02-01 2027-12-31"},
		{text: "{{tomorrow}} {{yesterday}} {{today+2w}} {{today + 3 days}}", want: "2028-02-01 2028-01-30 2028-02-14 2028-02-03"},
		{text: "{{today+1m}} {{today+1m+1y}} {{today-2 months}}", want: "2028-02-29 2029-02-28 2027-11-30"},
		{text: "{{today}}", zone: "Pacific/Auckland", want: "2028-02-01"},
		{text: "{{today}}", zone: "Mars/Olympus", want: "!not a time zone"},
		{text: "{{today+1:DD.MM.YYYY}} {{today|M/d/yy}} {{today:YYYYMMDD}}", want: "01.02.2028 1/31/28 20280131"},
		{text: "{{today:dddd, [the] Do [of] MMMM}}", want: "Monday, the 31st of January"},
		{text: "{{today:dd/mm/yyyy}}", want: "!format"},
		{text: "{{today:02.01.2006}}", want: "!format"},
		{text: "{{today}}", row: map[string]string{"today": "Monday"}, want: "Monday"},
		{text: "{{today+1}}", row: map[string]string{"today+1": "soon"}, want: "soon"},
		{text: "{{today+1}}", row: map[string]string{"today": "2001-02-28"}, want: "2001-03-01"},
		{text: "{{today+1}}", row: map[string]string{"today": "Monday"}, want: "!must be a date"},
		{text: "{{n+1}} {{n - 0.1}}", row: map[string]string{"n": "$1,200.30"}, want: "1201.3 1200.2"},
		{text: "{{n-1}}", row: map[string]string{"n": "5", "n-1": "own"}, want: "own"},
		{text: "{{n+1}}", row: map[string]string{"n": "many"}, want: "!to be a number"},
		{text: "{{n+1}}", want: "!has no value"},
	} {
		v := placeholder.NewValues(c.row, nil)
		v.ShiftClock(time.Until(time.Date(2028, 1, 31, 22, 0, 0, 0, time.UTC)))
		if v.SetZone("UTC"); c.zone != "" {
			v.SetZone(c.zone)
		}
		got, err := v.Fill(c.text)
		if part, fails := strings.CutPrefix(c.want, "!"); fails != (err != nil) || fails && !strings.Contains(err.Error(), part) || !fails && got != c.want {
			t.Errorf("%s: got %q and %v, want %s", c.text, got, err, c.want)
		}
	}
}

func TestCellFollowsTheClock(t *testing.T) {
	v := placeholder.NewValues(map[string]string{"due": "by {{today+1}}"}, nil)
	v.SetZone("UTC")
	v.ShiftClock(time.Until(time.Date(2028, 1, 31, 22, 0, 0, 0, time.UTC)))
	if got, _ := v.Get("due"); got != "by 2028-02-01" {
		t.Errorf("got %q", got)
	}
}
