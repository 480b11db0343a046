package helpers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// given reads a text that is at hand.
func given(text string) reading {
	return func(bool) ([]string, error) { return []string{text}, nil }
}

// numbersOf reads the number in each element that shows a text, in their order on the screen.
func numbersOf(l playwright.Locator) (numbers []float64, err error) {
	texts, err := figuresOf(l)
	for _, text := range texts[min(1, len(texts)):] {
		n, unreadable := oneNumber(text, texts[0])
		numbers, err = append(numbers, n), cmp.Or(err, unreadable)
	}
	return numbers, err
}

// figuresOf returns the page's language, and then the texts of the elements that show one.
func figuresOf(l playwright.Locator) ([]string, error) {
	texts, err := read(l, "figures")(false)
	if err == nil && len(texts) < 2 {
		err = errors.New("nothing is there, and a rule over nothing fails")
	}
	return texts, err
}

func asText(n float64) []string {
	return []string{strconv.FormatFloat(math.Round(n*1e6)/1e6+0, 'f', -1, 64)}
}

// numberIn reads the one number that an element shows.
func numberIn(l playwright.Locator) reading {
	return func(bool) ([]string, error) {
		numbers, err := numbersOf(l)
		if err == nil && len(numbers) > 1 {
			err = fmt.Errorf("the locator finds %d elements, not one", len(numbers))
		}
		if err != nil {
			return nil, err
		}
		return asText(numbers[0]), nil
	}
}

// counterIn is numberIn for what a page leaves out while it is zero.
func counterIn(l playwright.Locator) reading {
	return func(absence bool) ([]string, error) {
		if texts, err := read(l, "figures")(false); err == nil && !strings.ContainsAny(strings.Join(texts[1:], ""), "0123456789") {
			return asText(0), nil
		}
		return numberIn(l)(absence)
	}
}

// aggregate reads the sum, average, minimum or maximum of the elements' numbers.
func aggregate(how string, l playwright.Locator) reading {
	return func(bool) ([]string, error) {
		numbers, err := numbersOf(l)
		if err != nil {
			return nil, err
		}
		sum := 0.0
		for _, n := range numbers {
			sum += n
		}
		average := math.Round(100*sum/float64(len(numbers))) / 100
		return asText(map[string]float64{"sum": sum, "average": average, "minimum": slices.Min(numbers), "maximum": slices.Max(numbers)}[how]), nil
	}
}

// difference reads one number less another.
func difference(a, b reading) reading {
	return func(absence bool) ([]string, error) {
		var numbers [2]float64
		for i, read := range []reading{a, b} {
			texts, err := read(absence)
			if err == nil {
				numbers[i], err = strconv.ParseFloat(texts[0], 64)
			}
			if err != nil {
				return nil, err
			}
		}
		return asText(numbers[0] - numbers[1]), nil
	}
}

// orderOf reads how the elements are sorted: by their numbers, or by the alphabet if they show none.
func orderOf(l playwright.Locator) reading {
	return func(bool) ([]string, error) {
		texts, err := figuresOf(l)
		if err != nil {
			return nil, err
		}
		var numbers []float64
		if !strings.ContainsAny(strings.Join(texts[1:], ""), "0123456789") {
			alphabet := slices.SortedFunc(slices.Values(texts[1:]), func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
			for _, text := range texts[1:] {
				numbers = append(numbers, float64(slices.Index(alphabet, text)))
			}
		} else if numbers, err = numbersOf(l); err != nil {
			return nil, err
		}
		if slices.Min(numbers) == slices.Max(numbers) {
			return nil, errors.New("they are all alike, which shows no order")
		}
		if slices.IsSorted(numbers) {
			return []string{"ascending", "sorted", "not descending"}, nil
		}
		if slices.Reverse(numbers); slices.IsSorted(numbers) {
			return []string{"descending", "sorted", "not ascending"}, nil
		}
		return []string{"not sorted", "not ascending", "not descending"}, nil
	}
}

// exceptions reads "none" if each of the elements passes check, and else what is wrong with the first that does not.
func exceptions(l playwright.Locator, check func(each playwright.Locator) error) reading {
	return func(bool) ([]string, error) {
		all, err := l.Visible().All()
		if err == nil && len(all) == 0 {
			err = errors.New("nothing is there, and a rule over nothing fails")
		}
		for _, each := range all {
			err = cmp.Or(err, check(each))
		}
		return []string{"none"}, err
	}
}

// linkOf reads an attribute, and an address in a form that can be opened from any page.
func linkOf(l playwright.Locator, name string) reading {
	return evaluate(l, `(el, name) => {
		if (!el.hasAttribute(name)) throw new Error("the element has no attribute " + name);
		const value = el.getAttribute(name);
		return [/^(href|src)$/.test(name) && /^[^/]/.test(value) ? new URL(value, location.href).href : value];
	}`, name)
}

// matchIn reads the one text that a pattern, or its first group, matches.
func matchIn(read reading, pattern string) reading {
	return func(absence bool) (found []string, err error) {
		texts, err := read(absence)
		for line := range strings.Lines(strings.Join(texts[:min(1, len(texts))], "")) {
			for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(fold(line), -1) {
				if kept := m[min(1, len(m)-1)]; contains(m[0]).fits(line) && !slices.Contains(found, kept) {
					found = append(found, kept)
				}
			}
		}
		if err == nil && len(found) != 1 {
			err = fmt.Errorf("%d different texts match /%s/", len(found), pattern)
		}
		return found, err
	}
}

func amountsTo(want string) matcher { return both(atLeast(want), atMost(want)) }

func both(a, b matcher) matcher {
	return matcher{a.says + " and " + b.says, func(text string) bool { return a.fits(text) && b.fits(text) }}
}

// byCharacters compares with no regard for words: a code starts with its first digit.
func byCharacters(fits func(text, part string) bool, part string) matcher {
	return matcher{`fits "` + part + `"`, func(text string) bool { return fits(fold(text), fold(part)) }}
}

// plus adds to the number in a text.
func (p *tab) plus(text string, added float64) string {
	p.t.Helper()
	n, err := oneNumber(text, "")
	p.must(err)
	return asText(n + added)[0]
}

// day returns the day that lies some days from the test's own, in its time zone.
func (p *tab) day(days int) time.Time {
	p.t.Helper()
	zone, err := time.LoadLocation(*cmp.Or(p.context.TimezoneId, playwright.String("Local")))
	p.must(err)
	return time.Now().Add(p.team.shift).In(zone).AddDate(0, 0, days)
}
