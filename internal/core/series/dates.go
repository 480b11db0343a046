package series

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// day is in seconds, as all times here are.
const day = 24 * 3600.0

var (
	clock      = regexp.MustCompile(`(?:^|[ t,])(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])\.?m\.?)?(?: ?(z|utc|gmt|uhr|[ecmp][sd]t|ces?t|bst|jst)\b)?(?: ?([+-]\d\d):?(\d\d))?$`)
	yearFirst  = regexp.MustCompile(`^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$`)
	yearLast   = regexp.MustCompile(`^(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d\d)$`)
	dayMonth   = regexp.MustCompile(`^(?:\pL+\.?,? )?(\d{1,2})(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(\pL+)\.?(?:,?[ -](?:de )?(\d{4}))?$`)
	monthDay   = regexp.MustCompile(`^(?:\pL+\.?,? )?(\pL+)\.? (\d{1,2})(?:st|nd|rd|th)?(?:,? (\d{4}))?$`)
	monthYear  = regexp.MustCompile(`^(\pL+)\.? (\d{4})$`)
	quarter    = regexp.MustCompile(`^q([1-4])[ /-](\d{4})$`)
	beforeTime = regexp.MustCompile(`(?:,| at| um| à| -)$`)
	relative   = regexp.MustCompile(`^(in )?(?:about |over |almost )?(\d+|an?) ?(\pL+?)s?( ago)?$`)

	// monthFirst matches the languages that write 1/2 for 2 January.
	monthFirst = regexp.MustCompile(`(?i)^en(-(us|ph))?$`)
)

// monthNames holds each month in English, German, French, Spanish, Italian, Dutch and Portuguese.
var monthNames = []string{
	"january januar janvier enero gennaio januari janeiro",
	"february februar février febrero febbraio februari fevereiro",
	"march märz mrz mars marzo maart mrt março",
	"april avril abril aprile",
	"may mai mayo maggio mei maio",
	"june juni juin junio giugno junho",
	"july juli juillet julio luglio julho",
	"august août agosto augustus",
	"september septembre septiembre settembre setembro",
	"october oktober octobre octubre ottobre outubro",
	"november novembre noviembre novembro",
	"december dezember décembre diciembre dicembre dezembro",
}

// monthOf returns the month that a name or its first letters stand for, or 0.
func monthOf(name string) int {
	return 1 + slices.IndexFunc(monthNames, func(names string) bool { return len(name) >= 3 && strings.Contains(" "+names, " "+name) })
}

// A form is how much of a moment a text gives. Texts of several forms can be compared only if today is known.
type form int

const (
	noDate form = iota
	whole
	withoutYear
	timeOfDay
	fromNow
)

// readDate returns the moment in text. dayFirst says how to read 1/2/2030.
func readDate(text string, dayFirst bool) (float64, form) {
	text = strings.ToLower(textmatch.Fold(text))
	if seconds, ok := readRelative(text); ok {
		return seconds, fromNow
	}
	text, seconds := cutTime(text)
	if days, ok := namedDays[text]; ok {
		return days*day + seconds, timeOfDay
	}
	if text == "" {
		return seconds, timeOfDay
	}
	var year, month, date int
	if m := yearFirst.FindStringSubmatch(text); m != nil {
		year, month, date = number(m[1]), number(m[2]), number(m[3])
	} else if m := yearLast.FindStringSubmatch(text); m != nil && (len(m[4]) == 4 || m[2] != "." || len(m[1]+m[3]) == 4) { // 1.2.10 is a version
		year, month, date = fullYear(m[4]), number(m[1]), number(m[3])
		if dayFirst || m[2] == "." {
			month, date = date, month
		}
	} else if m := dayMonth.FindStringSubmatch(text); m != nil && monthOf(m[2]) > 0 {
		year, month, date = number(m[3]), monthOf(m[2]), number(m[1])
	} else if m := monthDay.FindStringSubmatch(text); m != nil {
		year, month, date = number(m[3]), monthOf(m[1]), number(m[2])
	} else if m := quarter.FindStringSubmatch(text); m != nil {
		year, month, date = number(m[2]), 3*number(m[1])-2, 1
	} else if m := monthYear.FindStringSubmatch(text); m != nil {
		year, month, date = number(m[2]), monthOf(m[1]), 1
	}
	at := time.Date(year, time.Month(month), date, 0, 0, 0, 0, time.UTC)
	switch {
	case int(at.Month()) != month || at.Day() != date:
		return 0, noDate
	case year == 0:
		return float64(at.Unix()) + seconds, withoutYear
	}
	return float64(at.Unix()) + seconds, whole
}

// cutTime takes the time of day off the end of text.
func cutTime(text string) (rest string, seconds float64) {
	m := clock.FindStringSubmatch(text)
	if m == nil {
		return text, 0
	}
	hour, offset := number(m[1]), (zoneHours[m[5]]+number(m[6]))*60+number(m[6][:min(1, len(m[6]))]+m[7])
	if m[4] != "" {
		hour = hour%12 + map[string]int{"p": 12}[m[4]]
	}
	return beforeTime.ReplaceAllString(strings.TrimSuffix(text, m[0]), ""), float64((hour*60+number(m[2])-offset)*60 + number(m[3]))
}

var zoneHours = map[string]int{"pst": -8, "pdt": -7, "mst": -7, "mdt": -6, "cst": -6, "cdt": -5, "est": -5, "edt": -4, "bst": 1, "cet": 1, "cest": 2, "jst": 9}

var namedDays = map[string]float64{"yesterday": -1, "today": 0, "tomorrow": 1}

func readRelative(text string) (float64, bool) {
	if days, ok := namedDays[text]; ok || text == "now" || text == "just now" {
		return days * day, true
	}
	if unit, ok := strings.CutPrefix(text, "last "); ok {
		text = "a " + unit + " ago"
	} else if unit, ok := strings.CutPrefix(text, "next "); ok {
		text = "in a " + unit
	}
	m := relative.FindStringSubmatch(text)
	if m == nil || (m[1] == "") == (m[4] == "") || scales[m[3]].of != "time" {
		return 0, false
	}
	seconds := scales[m[3]].times
	if m[2][0] != 'a' {
		seconds *= float64(number(m[2]))
	}
	if m[4] != "" {
		seconds = -seconds
	}
	return seconds, true
}

// number reads digits, and gives 0 for none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func fullYear(digits string) int {
	if year, err := time.Parse("06", digits); err == nil {
		return year.Year()
	}
	return number(digits)
}

func isDate(c Cell) bool {
	_, european := readDate(c.Text, true)
	_, american := readDate(c.Text, false)
	_, stamped := readDate(c.Stamp, true)
	return european != noDate || american != noDate || c.Stamp != "" && stamped != noDate
}

// dates reads what the cells show, and their stamps only if that does not tell their order: "now" may be later than "now".
func dates(cells []Cell) ([]float64, error) {
	values, err := shownDates(cells)
	if slices.ContainsFunc(cells, func(c Cell) bool { return c.Stamp == "" }) {
		return values, err
	}
	stamps := make([]Cell, len(cells))
	for i, c := range cells {
		stamps[i].Text = c.Stamp
	}
	exact, inexact := shownDates(stamps)
	if err != nil {
		return exact, inexact
	}
	for i, c := range cells {
		if _, f := readDate(c.Text, true); f == fromNow && inexact == nil {
			values[i] += (exact[i] - slices.Min(exact)) / (slices.Max(exact) - slices.Min(exact) + 1)
		}
	}
	return values, nil
}

// shownDates decides between day and month first by the dates themselves, and else by the language.
func shownDates(cells []Cell) ([]float64, error) {
	european, notEuropean := datesRead(cells, true)
	american, notAmerican := datesRead(cells, false)
	switch language := cells[0].Language; {
	case notEuropean != nil && notAmerican != nil:
		return nil, notEuropean
	case notEuropean != nil || notAmerican == nil && monthFirst.MatchString(language):
		return american, nil
	case notAmerican != nil || language != "" || inSameOrder(european, american):
		return european, nil
	}
	return nil, errors.New("the dates can be read with the day or with the month first, and the page does not give its language")
}

func datesRead(cells []Cell, dayFirst bool) ([]float64, error) {
	values, forms := make([]float64, len(cells)), make([]form, len(cells))
	for i, c := range cells {
		if values[i], forms[i] = readDate(c.Text, dayFirst); forms[i] == noDate {
			return nil, fmt.Errorf("%s cannot be read as a date", c)
		}
	}
	if other := slices.IndexFunc(forms, func(f form) bool { return f != forms[0] }); other >= 0 {
		if cells[0].Now.IsZero() {
			return nil, fmt.Errorf("%s cannot be compared with %s", cells[other], cells[0])
		}
		makeWhole(values, forms, cells[0].Now)
	}
	return values, nil
}

// makeWhole gives each value what its form leaves out. A time is today's. A date with no
// year is the last such one, or the nearest in a list that looks ahead.
func makeWhole(values []float64, forms []form, now time.Time) {
	today := now.Truncate(24 * time.Hour)
	latest := today.AddDate(0, 0, 1)
	for i, f := range forms {
		if f == fromNow && values[i] > 0 {
			latest = today.AddDate(0, 6, 0)
		}
	}
	for i, f := range forms {
		switch f {
		case timeOfDay:
			values[i] += float64(today.Unix())
		case fromNow:
			from := now
			if math.Mod(values[i], day) == 0 && values[i] != 0 { // whole days name a date
				from = today
			}
			values[i] += float64(from.Unix())
		case withoutYear:
			at := time.Unix(int64(values[i]), 0).UTC().AddDate(latest.Year(), 0, 0)
			if !at.Before(latest) {
				at = at.AddDate(-1, 0, 0)
			}
			values[i] = float64(at.Unix())
		case whole, noDate:
		}
	}
}

// inSameOrder reports whether two readings agree on each pair of neighbours, and on the ends of their range.
func inSameOrder(a, b []float64) bool {
	for i := 1; i < len(a); i++ {
		if a[i-1] < a[i] != (b[i-1] < b[i]) {
			return false
		}
	}
	return slices.Index(a, slices.Min(a)) == slices.Index(b, slices.Min(b)) && slices.Index(a, slices.Max(a)) == slices.Index(b, slices.Max(b))
}

// Dates returns two texts as moments, if both are dates that can be compared.
func Dates(a, b string) (first, second float64, ok bool) {
	values, err := dates([]Cell{{Text: a}, {Text: b}})
	if err != nil {
		return 0, 0, false
	}
	return values[0], values[1], true
}
