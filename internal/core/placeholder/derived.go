package placeholder

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the browser knows every zone, also where the system does not

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// The placeholders that are worked out: dates such as {{today+1:DD.MM.YYYY}},
// and sums such as {{before+1}}.

var (
	dateName = regexp.MustCompile(`^(today|tomorrow|yesterday)((?: *[+-] *\d{1,5} *(?:[dwmy]|(?:day|week|month|year)s?)?)*) *(?:[:|] *(.+))?$`)
	dateStep = regexp.MustCompile(`([+-]) *(\d+) *([dwmy]?)`)
	sumName  = regexp.MustCompile(`^(.*\S) *([+-]) *(\d+(?:\.\d+)?)$`)

	// dateField matches a text in brackets, which stays as it is, or a word.
	dateField = regexp.MustCompile(`\[[^\]]*\]|Do|Y+|y+|M+|D+|d+|E+|[A-Za-z]`)
)

// IsDate reports whether {{name}} is a date, which needs no data.
func IsDate(name string) bool { return dateName.MatchString(name) }

// CheckDate says what is wrong with the format of the date {{name}}, if anything.
func CheckDate(name string) error {
	_, err := NewValues(nil, nil).Get(name)
	return err
}

// Base returns the name that {{name}} adds a number to, if it does.
func Base(name string) (string, bool) {
	if m := sumName.FindStringSubmatch(name); m != nil && !strings.HasPrefix(name, EnvPrefix) {
		return m[1], true
	}
	return "", false
}

// SetZone gives dates a time zone such as "Europe/Berlin". With "" it is the system's.
func (v *Values) SetZone(zone string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.zone = zone
}

// LocalNow returns the time by the test's clock, in its zone.
func (v *Values) LocalNow() (time.Time, error) {
	v.mu.Lock()
	zone := v.zone
	v.mu.Unlock()
	location, err := time.LoadLocation(cmp.Or(zone, "Local"))
	if err != nil {
		return time.Time{}, fmt.Errorf("%q is not a time zone: set `timezone` to one such as Europe/Berlin", zone)
	}
	return v.Now().In(location), nil
}

// date works out a name that IsDate. A value of the day's own name, such as a
// column "today", takes the place of the clock.
func (v *Values) date(name string) (string, error) {
	m := dateName.FindStringSubmatch(name)
	word, steps, format := m[1], m[2], cmp.Or(m[3], "YYYY-MM-DD")
	day, err := v.LocalNow()
	v.mu.Lock()
	own, hasOwn := v.named[word]
	v.mu.Unlock()
	if hasOwn {
		if day, err = time.Parse(time.DateOnly, own); err != nil {
			err = fmt.Errorf("{{%s}} starts from this test's own {{%s}}, which must be a date such as 2030-01-31", name, word)
		}
	} else {
		day = time.Date(day.Year(), day.Month(), day.Day()+map[string]int{"tomorrow": 1, "yesterday": -1}[word], 12, 0, 0, 0, time.UTC)
	}
	if err != nil {
		return "", err
	}
	for _, step := range dateStep.FindAllStringSubmatch(steps, -1) {
		n, _ := strconv.Atoi(step[1] + step[2]) // dateName bounds it
		switch step[3] {
		case "w":
			day = day.AddDate(0, 0, 7*n)
		case "m":
			day = addMonths(day, n)
		case "y":
			day = addMonths(day, 12*n)
		default:
			day = day.AddDate(0, 0, n)
		}
	}
	return formatDate(day, format, name)
}

// PlainDate returns a date as days from today and a layout of package time, if it needs no more than that.
func PlainDate(name string) (days int, layout string, ok bool) {
	m := dateName.FindStringSubmatch(name)
	days, ok = map[string]int{"tomorrow": 1, "yesterday": -1}[m[1]], !strings.ContainsAny(m[3], "0123456789_")
	for _, step := range dateStep.FindAllStringSubmatch(m[2], -1) {
		n, _ := strconv.Atoi(step[1] + step[2]) // dateName bounds it
		length := map[string]int{"": 1, "d": 1, "w": 7}[step[3]]
		days, ok = days+n*length, ok && length > 0
	}
	layout = dateField.ReplaceAllStringFunc(cmp.Or(m[3], "YYYY-MM-DD"), func(field string) string {
		ok = ok && layouts[field] != ""
		return layouts[field]
	})
	return days, layout, ok
}

// addMonths keeps within the month: one after 31 January is the last of February.
func addMonths(day time.Time, n int) time.Time {
	later := day.AddDate(0, n, 0)
	if later.Day() != day.Day() {
		return later.AddDate(0, 0, -later.Day())
	}
	return later
}

// layouts gives the fields of a format, in both of their usual spellings.
var layouts = map[string]string{
	"YYYY": "2006", "yyyy": "2006", "YY": "06", "yy": "06",
	"MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1",
	"DD": "02", "dd": "02", "D": "2", "d": "2",
	"dddd": "Monday", "EEEE": "Monday", "ddd": "Mon", "EEE": "Mon",
}

func formatDate(day time.Time, format, name string) (text string, err error) {
	fields := 0
	text = dateField.ReplaceAllStringFunc(format, func(field string) string {
		if field[0] == '[' {
			return field[1 : len(field)-1]
		}
		fields++
		if field == "Do" {
			return ordinalDay(day.Day())
		}
		if layouts[field] == "" {
			fields = -len(format)
		}
		return day.Format(layouts[field])
	})
	if fields <= 0 {
		return "", fmt.Errorf("the format of {{%s}} is not known: make it of YYYY, YY, MMMM, MMM, MM, M, DD, D, Do, dddd and ddd, with other words in [brackets]", name)
	}
	return text, nil
}

func ordinalDay(day int) string {
	return strconv.Itoa(day) + cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}[day], "th")
}

// sum works out a name that has a Base, whose value is given.
func sum(name, value string) (string, error) {
	m := sumName.FindStringSubmatch(name)
	n, err := textmatch.ReadNumber(value, "")
	if err != nil {
		return "", fmt.Errorf("{{%s}} needs {{%s}} to be a number: %w", name, m[1], err)
	}
	added, _ := strconv.ParseFloat(m[2]+m[3], 64) // sumName has seen that it is one
	return textmatch.FormatNumber(n + added), nil
}
