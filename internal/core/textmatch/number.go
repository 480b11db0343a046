package textmatch

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// numberPattern has these groups: what stands before the digits, the digits
// with their marks, a word for thousands or millions, and what follows.
var numberPattern = regexp.MustCompile(`((?:^|[^\p{L}\p{N}–-])[-–(]?(?:(?:\p{Sc}|[A-Z]{3}\b) ?-?|[-–(]?[A-Z]{1,2}\p{Sc} ?)?)?` +
	`(\d{1,3}(?:[ ']\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\B\.\d+)` +
	`((?:[kKMBm]|bn| ?(?:thousand|million|billion))\b)?( ?\p{Sc}| (?:EUR|USD|GBP|CHF|kr)\b)?(\))?`)

var multiples = map[string]float64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}

// decimalComma matches the tags of languages that write a half as 0,5.
var decimalComma = regexp.MustCompile(`(?i)^(af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|hy|id|is|it|ka|kk|lt|lv|mk|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|vi)\b`)

// decimalPoint matches the regions where those languages write 0.5 after all.
var decimalPoint = regexp.MustCompile(`(?i)^((de|it)-(ch|li)|es-(mx|us|419|pe|pr|do|gt|hn|ni|pa|sv))$`)

var currency = regexp.MustCompile(`\p{Sc}|EUR|USD|GBP|CHF|kr`)

var minusSign = regexp.MustCompile(`[-–]([A-Z]*\p{Sc}? ?)$`)

// spacedMinus matches an amount whose sign stands apart: "- $2.00".
var spacedMinus = regexp.MustCompile(`^[-–]\s([A-Z]*\p{Sc} ?\d|[\d.,' ]+(\p{Sc}|[A-Z]{3})?$)`)

// otherMinus matches an amount whose sign is an arrow before it, or stands after it as in accounts: "▼ 2%", "$5.00-", "£5.00 DR".
var otherMinus = regexp.MustCompile(`^[▼▾↓↘] ?(\p{Sc}\d[\d.,]*|\d[\d.,]* ?%)$|^(\p{Sc}?\d[\d.,]*[.,]\d\d)(?:-| DR)$`)

// figure matches a number with its currency or what it counts.
var figure = regexp.MustCompile(`(?i)^([a-z]{3} )?-?\p{Sc}? ?-?\d[\d.,' ]*(\p{Sc}|\pL{3,})?$`)

// isSameAmount reports whether text is the sum or the count that number gives: "$0.00" and "0 items" are "0".
func isSameAmount(text, number string) bool {
	hasUnit := strings.Trim(text, "-0123456789.,' ") != ""
	isPlain := strings.Trim(currency.ReplaceAllString(number, ""), "-0123456789.,' ") == ""
	if !hasUnit || !isPlain || !figure.MatchString(text) || !strings.Contains(text, currency.FindString(number)) {
		return false
	}
	a, err := oneNumber(text, "")
	b, errB := oneNumber(number, "en")
	return err == nil && errB == nil && a == b
}

// digitGroups matches a whole number with a mark between its thousands, or its lakhs.
var digitGroups = regexp.MustCompile(`^[1-9]\d{0,2}(([ ',.]\d{3})+|(,\d\d)+,\d{3})$`)

// numbersIn returns the values of the numbers in text, and the first that has no one value.
func numbersIn(text, language string) (numbers []float64, unclear string) {
	for _, m := range numberPattern.FindAllStringSubmatch(otherMinus.ReplaceAllString(spacedMinus.ReplaceAllString(foldWithin(text), "-$1"), "-$1$2"), -1) {
		before, digits, multiple, unit, closing := m[1], m[2], strings.TrimSpace(m[3]), m[4], m[5]
		isMoney := currency.MatchString(before + unit)
		n, ok := valueOfDigits(digits, language, isMoney, unit != "")
		if !ok {
			if unclear == "" {
				unclear = digits
			}
			continue
		}
		if multiple != "" && (multiple != "m" || isMoney) { // "5m" alone is metres or minutes
			n *= multiples[strings.ToLower(multiple)]
		}
		inAccountsBrackets := isMoney && closing != "" && strings.HasPrefix(text, "(")
		if minusSign.MatchString(before) || inAccountsBrackets {
			n = -n
		}
		numbers = append(numbers, n)
	}
	return numbers, unclear
}

// valueOfDigits reads digits with their marks. One mark before three digits,
// as in "1.250", may part thousands or decimals: the language and the unit say which.
func valueOfDigits(digits, language string, isMoney, unitFollows bool) (float64, bool) {
	whole, fraction := digits, "0"
	last := strings.LastIndexAny(digits, ".,")
	if last >= 0 {
		mark := digits[last : last+1]
		writesComma := decimalComma.MatchString(language) && !decimalPoint.MatchString(language)
		twoWays := digitGroups.MatchString(digits) && strings.IndexAny(digits, " ',.") == last
		isDecimal := strings.Count(digits, mark) == 1
		switch {
		case !twoWays:
		case writesComma:
			isDecimal = mark == ","
		case mark == "," || language == "" && isMoney && unitFollows:
			isDecimal = false
		case language == "" || unitFollows: // "1.250 €" is not English, whatever the page claims
			return 0, false
		}
		if isDecimal {
			whole, fraction = digits[:last], digits[last+1:]
		}
	}
	if strings.ContainsAny(whole, ".,") && !digitGroups.MatchString(whole) { // a date, a version or a list
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.NewReplacer(" ", "", "'", "", ",", "", ".", "").Replace(whole)+"."+fraction, 64)
	return n, err == nil
}

// oneNumber returns the number in text, or why it has not exactly one.
func oneNumber(text, language string) (float64, error) {
	switch numbers, unclear := numbersIn(text, language); {
	case unclear != "":
		return 0, fmt.Errorf("%s can be read as more than one number", unclear)
	case len(numbers) == 0:
		return 0, errors.New("it holds no number")
	case len(numbers) > 1:
		return 0, errors.New("it holds several numbers")
	default:
		return numbers[0], nil
	}
}

func ordersNumbers(match string) bool {
	return match == "at_least" || match == "at_most" || match == "more_than" || match == "fewer_than"
}

func fitsNumber(actual float64, match string, expected float64) bool {
	switch match {
	case "at_least":
		return actual >= expected
	case "at_most":
		return actual <= expected
	case "more_than":
		return actual > expected
	case "fewer_than":
		return actual < expected
	}
	return actual == expected
}
