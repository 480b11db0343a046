package literal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var dayLayouts = []string{"2006-1-2", "2006/1/2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}

var timeLayouts = []string{"15:04", "15:04:05", "3:04 PM", "3:04PM", "3:04:05 PM", "3 PM", "3PM"}

var zoneLayouts = []string{"Z07:00", " Z07:00", "Z0700", " Z0700"}

var timeMark = regexp.MustCompile(`(\d)T(\d)`)

// Moment reads a day, a time of day, or both. What text leaves out is taken
// from now, which has the zone, but a day alone begins at midnight. Its error,
// like that of Span, is a whole sentence, since it is for a step and not for a key.
func Moment(text string, now time.Time) (time.Time, error) {
	problem := fmt.Errorf(`%q is not a date and a time that exist: write one such as "2030-01-01 09:00"`, text)
	text = timeMark.ReplaceAllString(strings.ToUpper(text), "$1 $2")
	text = strings.Join(strings.Fields(strings.NewReplacer(",", " ", " AT ", " ", "UTC", "Z", "GMT", "Z").Replace(text)), " ")
	var layouts []string
	for _, day := range dayLayouts {
		layouts = append(layouts, day)
		for _, clock := range timeLayouts {
			layouts = append(layouts, day+" "+clock)
			for _, zone := range zoneLayouts {
				layouts = append(layouts, day+" "+clock+zone)
			}
		}
	}
	for _, layout := range layouts {
		for _, whole := range []string{text, now.Format("2006-1-2 ") + text} {
			if t, err := time.ParseInLocation(layout, whole, now.Location()); err == nil && text != "" {
				return t, nil
			}
		}
	}
	return time.Time{}, problem
}

var spanPart = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(ms|millisecond|second|sec|minute|min|hour|hr|day|week|[smhdw])s?(?:,? and |, | |$|(\d))`)

var spanUnits = map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour, 'w': 7 * 24 * time.Hour}

// longestSpan is well within what a time.Duration holds.
const longestSpan = 100 * 365 * 24 * time.Hour

// Span reads a length of time with its units, such as "30 minutes" or "1h30m".
func Span(text string) (time.Duration, error) {
	problem := fmt.Errorf("%q is not a length of time: write one such as 30 minutes, in seconds, minutes, hours, days or weeks", text)
	var total float64
	for rest := strings.ToLower(strings.TrimSpace(text)); rest != ""; {
		m := spanPart.FindStringSubmatch(rest)
		if m == nil {
			return 0, problem
		}
		amount, _ := strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
		unit := spanUnits[m[2][0]]
		if m[2] == "ms" || m[2] == "millisecond" {
			unit = time.Millisecond
		}
		total, rest = total+amount*float64(unit), m[3]+rest[len(m[0]):]
	}
	if total < float64(time.Millisecond) || total > float64(longestSpan) {
		return 0, problem
	}
	return time.Duration(total), nil
}
