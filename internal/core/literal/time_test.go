package literal

import (
	"testing"
	"time"
)

func TestMoment(t *testing.T) {
	now := time.Date(2026, 5, 6, 7, 8, 9, 0, time.FixedZone("", 2*60*60))
	for text, want := range map[string]string{
		"2030-01-01 09:00": "2030-01-01T07:00:00Z", "2030-01-01": "2029-12-31T22:00:00Z", "9:30 pm": "2026-05-06T19:30:00Z",
		"2030-01-01T09:00:30.5Z": "2030-01-01T09:00:30Z", "2030-01-01 09:00 UTC": "2030-01-01T09:00:00Z", "2030-01-01T09:00-05:00": "2030-01-01T14:00:00Z",
		"March 4, 2030 at 9am": "2030-03-04T07:00:00Z", "4 Aug 2030 09:00": "2030-08-04T07:00:00Z",
		"": "", "2030-02-30": "", "2030-01-01 25:00": "", "01/02/2030": "", "soon": "",
	} {
		got, err := Moment(text, now)
		if (err != nil) != (want == "") || err == nil && got.UTC().Format(time.RFC3339) != want {
			t.Errorf("%q is %v, %v; want %q", text, got.UTC(), err, want)
		}
	}
}

func TestSpan(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"30 minutes": 30 * time.Minute, "1h30m": 90 * time.Minute, "1 hour and 5 secs": time.Hour + 5*time.Second, "500ms": 500 * time.Millisecond,
		"1.5 Days": 36 * time.Hour, "2 weeks": 14 * 24 * time.Hour,
		"": 0, "30": 0, "0 s": 0, "-1 hour": 0, "1 month": 0, "99999999 days": 0,
	} {
		if got, err := Span(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
}
