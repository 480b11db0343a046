// Package series reads the texts of a column, or of like elements, as the
// values that a person takes them for: numbers, dates or mere texts.
package series

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// A Cell is one text of a series.
type Cell struct {
	Text     string
	Language string // a tag such as "de-CH", or empty
	Stamp    string // the machine-readable time that the page gives for it, if any

	// Now is the page's local time when it was read, as if that were UTC. It lets "yesterday" be compared with a date.
	Now time.Time
}

var blank = regexp.MustCompile(`(?i)^\s*([-–—]*|n/a)\s*$`)

// IsBlank reports whether c says that it has no value.
func (c Cell) IsBlank() bool { return blank.MatchString(c.Text) }

// Read returns a value for each cell by which they can be ordered, or nil if
// they are texts. as is plan.AsNumbers, plan.AsDates or plan.AsTexts, or empty
// to let the cells tell. Cells that are mostly numbers, or mostly dates, are
// never taken for texts, since "$130" would then come before "$40".
func Read(cells []Cell, as string) ([]float64, error) {
	most := func(fits func(Cell) bool) bool {
		return as == "" && 2*len(slices.DeleteFunc(slices.Clone(cells), fits)) <= len(cells)
	}
	months := make([]float64, len(cells))
	for i, c := range cells {
		if IsMiscarried(c.Text) {
			return nil, fmt.Errorf("%s is no value", c)
		}
		months[i] = float64(monthOf(strings.ToLower(c.Text)))
	}
	switch seconds := playingTimes(cells); {
	case as != plan.AsTexts && !slices.Contains(months, 0):
		return months, nil
	case as != plan.AsTexts && seconds != nil:
		return seconds, nil
	case as == "" && areVersions(cells):
		return nil, nil
	case as == plan.AsDates || most(isDate):
		return dates(cells)
	case as == plan.AsNumbers || most(func(c Cell) bool { return IsAmount(c.Text) || price.MatchString(c.Text) }):
		return magnitudes(cells)
	}
	return nil, nil
}

// price matches a sum of money with a word before it.
var price = regexp.MustCompile(`(?i)^(from|up to|only|about|ab) \p{Sc}`)

var miscarried = regexp.MustCompile(`^(\p{Sc} ?)?(NaN|undefined|Invalid [Dd]ate|\[object Object\])\W*$`)

// IsMiscarried reports whether text is what a page shows for a value that it failed to work out.
func IsMiscarried(text string) bool { return miscarried.MatchString(text) }

var playingTime = regexp.MustCompile(`^(?:(\d+):)?(\d+):(\d\d)$`)

// playingTimes reads cells such as 3:45 and 1:02:00 as seconds, if they have both forms. Otherwise it returns nil.
func playingTimes(cells []Cell) []float64 {
	seconds, withHours := make([]float64, len(cells)), 0
	for i, c := range cells {
		m := playingTime.FindStringSubmatch(c.Text)
		if m == nil {
			return nil
		}
		seconds[i], withHours = float64(3600*number(m[1])+60*number(m[2])+number(m[3])), withHours+min(1, len(m[1]))
	}
	if withHours == 0 || withHours == len(cells) {
		return nil
	}
	return seconds
}

// areVersions reports whether cells are dotted numbers, of which one can only be a version:
// it has two dots, or it ends in a zero that the others are not padded to, as 1.10 does beside 1.9.
func areVersions(cells []Cell) bool {
	isOther := func(c Cell) bool { return strings.Trim(c.Text, "0123456789.") != "" || isDate(c) }
	has := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(cells, func(c Cell) bool { return pattern.MatchString(c.Text) })
	}
	return !slices.ContainsFunc(cells, isOther) && (has(version) || has(roundMinor) && has(shortMinor))
}

var roundMinor, shortMinor = regexp.MustCompile(`^\d+\.[1-9]0$`), regexp.MustCompile(`^\d+\.\d$`)

// magnitudes reads amounts in one unit, or in units that convert.
func magnitudes(cells []Cell) ([]float64, error) {
	amounts, err := readAmounts(cells)
	if err != nil {
		return nil, err
	}
	unit := sharedUnit(amounts)
	values := make([]float64, len(cells))
	for i, a := range amounts {
		values[i] = a.Value
		if a.Unit == unit || a.Value == 0 {
			continue
		}
		own, shared := scaleOf(a.Unit, scales[unit].of), scaleOf(unit, scales[a.Unit].of)
		if own.of == "" || own.of != shared.of {
			return nil, errOtherUnit(cells[i], unit)
		}
		values[i] *= own.times / shared.times
	}
	return values, nil
}

// Aggregate returns the sum, average, minimum or maximum of cells, which must
// be amounts in one unit. There must be at least one.
func Aggregate(cells []Cell, of plan.Aggregate) (Amount, error) {
	amounts, err := readAmounts(cells)
	if err != nil {
		return Amount{}, err
	}
	result := Amount{Unit: sharedUnit(amounts)}
	values := make([]float64, len(cells))
	for i, a := range amounts {
		if a.Unit != result.Unit && a.Value != 0 {
			return Amount{}, errOtherUnit(cells[i], result.Unit)
		}
		values[i], result.Value, result.Decimals = a.Value, result.Value+a.Value, max(result.Decimals, a.Decimals)
	}
	switch of {
	case plan.Average:
		result.Value /= float64(len(values))
	case plan.Minimum:
		result.Value = slices.Min(values)
	case plan.Maximum:
		result.Value = slices.Max(values)
	}
	return result, nil
}

// period matches the first letter of what a price is per.
var period = regexp.MustCompile(`\p{Sc}.*(?:/ ?|\bper )([hdwmy])(?:our|r|ay|eek|k|onth|o|ear)\b`)

func readAmounts(cells []Cell) ([]Amount, error) {
	amounts, per := make([]Amount, len(cells)), ""
	for i, c := range cells {
		var err error
		if amounts[i], err = ReadAmount(c.Text, c.Language); err != nil {
			return nil, fmt.Errorf("%s cannot be compared as a number: %w", c, err)
		}
		if m := period.FindStringSubmatch(strings.ToLower(c.Text)); m != nil && per != "" && m[1] != per {
			return nil, fmt.Errorf("%s is not for the period of the others", c)
		} else if m != nil {
			per = m[1]
		}
	}
	return amounts, nil
}

// sharedUnit is the unit of the first amount that is not zero, which needs none.
func sharedUnit(amounts []Amount) string {
	return amounts[max(0, slices.IndexFunc(amounts, func(a Amount) bool { return a.Value != 0 }))].Unit
}

func errOtherUnit(c Cell, unit string) error {
	return fmt.Errorf("%s is not in the unit of the others (%q)", c, unit)
}

// String quotes the cell's text.
func (c Cell) String() string { return `"` + strings.Join(strings.Fields(c.Text), " ") + `"` }
