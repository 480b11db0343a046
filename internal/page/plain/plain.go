// Package plain turns a noted Locator into Playwright's, and into the Go code
// that makes the same one. A run tries the first, and an export prints the second.
package plain

import (
	"embed"
	"fmt"
	"regexp"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/noted"
)

// Source holds the functions that Code calls, for an export to copy.
//
//go:embed names.go
var Source embed.FS

// Build returns l on page.
func Build(page playwright.Page, l noted.Locator) playwright.Locator {
	var chain playwright.Locator
	below := func(next playwright.Locator) playwright.Locator {
		if chain == nil {
			return next
		}
		return chain.Locator(next)
	}
	for _, part := range l {
		switch part.By {
		case noted.Role:
			var options playwright.PageGetByRoleOptions
			if part.Name != "" {
				options.Name = pattern(part)
			}
			chain = below(page.GetByRole(playwright.AriaRole(part.Value), options))
		case noted.Label:
			chain = below(page.GetByLabel(pattern(part)))
		case noted.Placeholder:
			chain = below(page.GetByPlaceholder(pattern(part)))
		case noted.Text:
			chain = below(page.GetByText(pattern(part)))
		case noted.Alt:
			chain = below(page.GetByAltText(pattern(part)))
		case noted.Title:
			chain = below(page.GetByTitle(pattern(part)))
		case noted.Selector:
			chain = below(page.Locator(part.Value))
		case noted.Called:
			chain = below(page.Locator(either(part.InPart, mentioning, called)(part.Name)))
		case noted.Has:
			chain = chain.Filter(playwright.LocatorFilterOptions{Has: Build(page, part.Of)})
		case noted.HasText:
			chain = chain.Filter(playwright.LocatorFilterOptions{HasText: pattern(part)})
		case noted.And:
			chain = chain.And(Build(page, part.Of))
		case noted.Visible:
			chain = chain.Visible()
		case noted.Nth:
			chain = chain.Nth(part.Index)
		case noted.Frame:
			chain = chain.ContentFrame().Locator("body")
		case noted.AnyFrame:
			chain = page.FrameLocator().Locator("body")
		}
	}
	return chain
}

func pattern(part noted.Part) *regexp.Regexp { return either(part.InPart, words, exactly)(part.Name) }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

var methods = map[noted.By]string{
	noted.Label: "GetByLabel", noted.Placeholder: "GetByPlaceholder", noted.Text: "GetByText", noted.Alt: "GetByAltText", noted.Title: "GetByTitle",
}

// Code returns l as a Go expression on the variable page. It asks name and
// selector for the expressions of its texts.
func Code(l noted.Locator, name, selector func(string) string) string {
	code := "page"
	for _, part := range l {
		matching := func() string { return either(part.InPart, "words(", "exactly(") + name(part.Name) + ")" }
		switch part.By {
		case noted.Role:
			options := ""
			if part.Name != "" {
				options = either(part.InPart, ", namedWith(", ", named(") + name(part.Name) + ")"
			}
			code += fmt.Sprintf(".GetByRole(%q%s)", part.Value, options)
		case noted.Label, noted.Placeholder, noted.Text, noted.Alt, noted.Title:
			code += "." + methods[part.By] + "(" + matching() + ")"
		case noted.Selector:
			code += ".Locator(" + selector(part.Value) + ")"
		case noted.Called:
			code += ".Locator(" + either(part.InPart, "mentioning(", "called(") + name(part.Name) + "))"
		case noted.Has:
			code += ".Filter(having(" + Code(part.Of, name, selector) + "))"
		case noted.HasText:
			code += ".Filter(saying(" + matching() + "))"
		case noted.And:
			code += ".And(" + Code(part.Of, name, selector) + ")"
		case noted.Visible:
			code += ".Visible()"
		case noted.Nth:
			code += either(part.Index == 0, ".First()", either(part.Index == -1, ".Last()", fmt.Sprintf(".Nth(%d)", part.Index)))
		case noted.Frame:
			code += `.ContentFrame().Locator("body")`
		case noted.AnyFrame:
			code += `.FrameLocator().Locator("body")`
		}
	}
	return code
}
