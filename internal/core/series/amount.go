package series

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// An Amount is a number as a page shows it.
type Amount struct {
	Value    float64
	Unit     string // its currency, or else the words around it in lower case
	Decimals int    // how many are shown

	bound string // one of < ≤ ≥ >, if Value is only that
}

var (
	currency = regexp.MustCompile(`\p{Sc}|\b(USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr)\b`)
	numeral  = regexp.MustCompile(`[\d.,']*\d(?:(?:[kKMB]|bn| ?(?:thousand|million|billion))\b)?|[-+−–()<>≤≥▲▼▴▾↑↓↗↘]`)
	noDigit  = regexp.MustCompile(`\D`)

	// amount matches one number with no more than a sign or a currency before it, and a short unit after.
	amount = regexp.MustCompile(`^[^\pL\d]*(?:[A-Z]{1,2}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr\.?)\b)?[^\pL\d]*` +
		`\d[\d.,' ]*(?:[^\d\p{Lu}]{0,16}|[^\d]{0,4})$`)

	unrounded = regexp.MustCompile(`\p{Sc}\d+\.\d{1,4}(0{8}|9{8})\d`)

	// version matches what has several dots, and no thousands between them.
	version = regexp.MustCompile(`\d\.\d{1,2}\.\d|\d\.\d+\.\d{1,2}\b`)
)

// ReadAmount returns the one number in text. "Free" is zero.
func ReadAmount(text, language string) (Amount, error) {
	if text = textmatch.Fold(text); strings.EqualFold(text, "free") {
		return Amount{}, nil
	}
	if seconds, ok := readDuration(text); ok {
		return Amount{Value: seconds, Unit: "s"}, nil
	}
	if unrounded.MatchString(text) {
		return Amount{}, errors.New("it is a sum of money that was not rounded")
	}
	value, err := textmatch.ReadNumber(text, language)
	if err != nil {
		return Amount{}, err
	}
	a := Allowing(text, value)
	if a.Unit == "" {
		a.Unit = singular(strings.ToLower(textmatch.Fold(numeral.ReplaceAllString(text, " "))))
	}
	if digits, _ := strconv.ParseFloat(noDigit.ReplaceAllString(text, ""), 64); value != 0 && digits > 0 {
		a.Decimals = int(math.Round(math.Log10(digits / math.Abs(value))))
	}
	return a, nil
}

var bounds = map[string]*regexp.Regexp{
	"<": regexp.MustCompile(`(?i)(^|: )(<|less than |fewer than |under ) ?\p{Sc}?\d`),
	"≤": regexp.MustCompile(`(?i)(^|: )(≤|up to ) ?\p{Sc}?\d`),
	">": regexp.MustCompile(`(?i)(^|: )(>|more than |over ) ?\p{Sc}?\d`),
	"≥": regexp.MustCompile(`(^|: )≥ ?\p{Sc}?\d|\d[kKM]?\+(\s|$)`),
}

// Allowing returns the Amount of a text whose number is value, with no unit but its currency.
func Allowing(text string, value float64) Amount {
	a := Amount{Value: value, Unit: currency.FindString(text)}
	for sign, pattern := range bounds {
		if pattern.MatchString(text) {
			a.bound = max(a.bound, sign)
		}
	}
	return a
}

// Ends returns the least and the most that a allows: "<5" and "99+" give only a bound.
func (a Amount) Ends() []float64 {
	const little, much = 1e-3, 1e12
	switch a.bound {
	case "<":
		return []float64{min(0, a.Value-little), a.Value - little}
	case "≤":
		return []float64{min(0, a.Value), a.Value}
	case ">":
		return []float64{a.Value + little, much}
	case "≥":
		return []float64{a.Value, much}
	}
	return []float64{a.Value}
}

var durationPart = regexp.MustCompile(`(\d+) ?(\pL+),? ?`)

// readDuration reads a time that is given in several units, such as "1h 5m", as seconds.
func readDuration(text string) (seconds float64, ok bool) {
	parts := durationPart.FindAllStringSubmatch(strings.ToLower(text), -1)
	for _, part := range parts {
		unit := scaleOf(singular(part[2]), "time")
		if unit.of != "time" {
			return 0, false
		}
		seconds += float64(number(part[1])) * unit.times
	}
	return seconds, len(parts) > 1 && durationPart.ReplaceAllString(text, "") == ""
}

// scaleOf returns a unit's scale, beside others that measure of. Only there is "m" a minute.
func scaleOf(unit, of string) scale {
	if unit == "m" && of == "time" {
		unit = "min"
	}
	return scales[unit]
}

func singular(unit string) string {
	if _, known := scales[unit]; known {
		return unit
	}
	if stem, ok := strings.CutSuffix(unit, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(unit, "s")
}

// IsAmount reports whether text is a number with no more than its unit.
func IsAmount(text string) bool {
	text = textmatch.Fold(text)
	_, isDuration := readDuration(text)
	return isDuration || amount.MatchString(text) && !version.MatchString(text) || strings.EqualFold(text, "free")
}

// Clashes reports whether a and b are in different currencies, or in different units of one measure.
func (a Amount) Clashes(b Amount) bool {
	isSign := func(unit string) bool { return len([]rune(unit)) == 1 && currency.MatchString(unit) }
	ofOneKind := isSign(a.Unit) && isSign(b.Unit) || scales[a.Unit].of != "" && scales[a.Unit].of == scales[b.Unit].of
	return ofOneKind && a.Unit != b.Unit
}

// Rounds reports whether a is exact, when rounded to the decimals that a shows.
func (a Amount) Rounds(exact float64) bool {
	return math.Abs(a.Value-exact) <= math.Pow10(-a.Decimals)/2+1e-9
}

// A scale places a unit among the others that measure the same.
type scale struct {
	of    string
	times float64
}

var scales = func() map[string]scale {
	all := map[string]scale{}
	for of, units := range map[string]map[string]float64{
		"size":   {"b byte": 1, "kb kib": 1 << 10, "mb mib": 1 << 20, "gb gib": 1 << 30, "tb tib": 1 << 40},
		"weight": {"mg": 1e-3, "g": 1, "kg": 1e3},
		"length": {"mm": 1e-3, "cm": 1e-2, "km": 1e3},
		"time": {
			"ms": 1e-3, "s sec second": 1, "min minute": 60, "h hr hour": 3600, "d day": day,
			"w week": 7 * day, "mo month": 30.4 * day, "y yr year": 365.25 * day,
		},
	} {
		for names, times := range units {
			for name := range strings.FieldsSeq(names) {
				all[name] = scale{of, times}
			}
		}
	}
	return all
}()

// A Share is a part of a whole, such as "3 of 10" or "$300 of $1,000".
type Share struct {
	Part  Amount
	Whole string // "" if there is no share
}

var share = regexp.MustCompile(`^(\D*\d[\d.,]*\D*?)(?: (?:out )?of | ?/ ?)(\D{0,3}\d[\d.,]*)[^\d(]*(?:\(.*\))?$`)

// ReadShare returns the Share in text, or the zero one.
func ReadShare(text, language string) Share {
	if m := share.FindStringSubmatch(textmatch.Fold(text)); m != nil {
		if part, err := ReadAmount(m[1], language); err == nil {
			return Share{part, m[2]}
		}
	}
	return Share{}
}
