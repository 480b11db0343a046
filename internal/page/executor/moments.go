package executor

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// pickedTypes are the inputs that show their value in the browser's own way, and take it in a standard one.
var pickedTypes = []string{"date", "time", "datetime-local", "month", "week", "color"}

var (
	dateMarks = regexp.MustCompile(`[\s,./-]+`)
	meridiem  = regexp.MustCompile(`\s*([AP])\s?M$`)

	numericDates = map[string][]string{"mdy": {"1 2 2006", "01022006"}, "dmy": {"2 1 2006", "02012006"}}
	plainDates   = []string{"2006 1 2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}
	clockTimes   = []string{"15:04", "3:04PM", "3PM", "0304PM", "15:04:05", "3:04:05PM"}
)

// standardForm returns a date or a time, written as an input of that type
// shows it, in the form of the input's value. Order is that of the browser's
// language, such as "mdy". Any other text is returned as it is.
func standardForm(text, inputType, order string) string {
	dates := slices.Concat(numericDates[order], plainDates)
	var layouts []string
	var standard string
	switch inputType {
	case "date":
		layouts, standard = dates, time.DateOnly
	case "month":
		layouts, standard = []string{"1 2006", "January 2006", "Jan 2006"}, "2006-01"
	case "time":
		layouts, standard = clockTimes, "15:04"
	case "datetime-local":
		standard = "2006-01-02T15:04"
		for _, date := range dates {
			for _, clock := range clockTimes {
				layouts = append(layouts, date+" "+clock)
			}
		}
	}
	plain := meridiem.ReplaceAllString(strings.TrimSpace(dateMarks.ReplaceAllString(strings.ToUpper(text), " ")), "${1}M")
	for _, layout := range layouts {
		if t, err := time.Parse(layout, plain); err == nil && t.Second() > 0 {
			return t.Format(standard + ":05")
		} else if err == nil {
			return t.Format(standard)
		}
	}
	return text
}
