package helpers

import (
	"regexp"

	"github.com/mxschmitt/playwright-go"
)

// GetByRole takes the same options on a page as on a locator.
func (p *tab) GetByRole(role playwright.AriaRole, options ...playwright.LocatorGetByRoleOptions) playwright.Locator {
	if len(options) == 0 {
		return p.Page.GetByRole(role)
	}
	return p.Page.GetByRole(role, playwright.PageGetByRoleOptions(options[0]))
}

// named picks by accessible name.
func named(name string) playwright.LocatorGetByRoleOptions {
	return playwright.LocatorGetByRoleOptions{Name: exactly(name)}
}

// namedWith picks by a part of the accessible name.
func namedWith(name string) playwright.LocatorGetByRoleOptions {
	return playwright.LocatorGetByRoleOptions{Name: words(name)}
}

// having keeps the elements that hold another.
func having(inner playwright.Locator) playwright.LocatorFilterOptions {
	return playwright.LocatorFilterOptions{Has: inner}
}

// saying keeps the elements whose text matches.
func saying(text *regexp.Regexp) playwright.LocatorFilterOptions {
	return playwright.LocatorFilterOptions{HasText: text}
}
