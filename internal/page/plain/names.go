package plain

import (
	"fmt"
	"regexp"
	"strings"
)

// exactly matches a text, whatever its case and the marks or counter around it.
func exactly(text string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^` + marks + spelled(text) + `(\s+\d+|\s*[(\[](\d+|required|optional)[)\]])?` + marks + `$`)
}

const marks = `[\s*:.…!?+>«»‹›←→×✓▾▼▲-]*`

// words matches a text that holds these whole words, whatever their case.
func words(text string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|\W)` + spelled(text) + `($|\W)`)
}

func spelled(text string) string {
	text = regexp.QuoteMeta(strings.Join(strings.Fields(text), " "))
	return strings.NewReplacer(" ", `\s+`, "'", `['‘’]`, `"`, `["“”]`, "/", `\/`).Replace(text)
}

// called is a selector for whatever has the name: as a text, a label, a title, an id or a class.
func called(name string) string {
	pattern := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.TrimPrefix(exactly(name).String(), "(?i)"))
	return fmt.Sprintf(`:text-matches("%s", "i"), :text-is("%s"), %s`, pattern, inCSS(name), labelled("=", name))
}

// mentioning is called for a part of the name.
func mentioning(part string) string {
	return fmt.Sprintf(`:text("%s"), %s`, inCSS(part), labelled("*=", part))
}

func labelled(operator, name string) string {
	var all []string
	for _, attribute := range []string{"[aria-label", "[placeholder", "[title", "[alt", ":is([type=submit], [type=button])[value"} {
		all = append(all, fmt.Sprintf(`%s%s"%s" i]`, attribute, operator, inCSS(name)))
	}
	for _, attribute := range []string{"data-testid=", "id=", "class~="} {
		all = append(all, fmt.Sprintf(`[%s"%s" i]`, attribute, inCSS(strings.ReplaceAll(name, " ", "-"))))
	}
	return strings.Join(all, ", ")
}

// inCSS makes a text safe in a selector.
func inCSS(text string) string {
	return regexp.MustCompile(`[^\w\x{80}-\x{10ffff}-]`).ReplaceAllStringFunc(text, func(c string) string { return fmt.Sprintf(`\%06x`, c[0]) })
}
