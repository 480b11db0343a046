package settings

import (
	"fmt"
	"strings"
	"testing"
)

func TestProjects(t *testing.T) {
	root := project(t, map[string]string{FileName: `
browserPath: chrome
config: {viewport: 800x600, locale: en-GB}
projects:
  desktop:
  Mobile Chrome: {device: Pixel 7, config: {locale: de-DE}}
  firefox: {}
`})
	s := load(t, root, nil)
	var got []string
	for _, name := range s.ProjectNames() {
		in := s.In(name)
		got = append(got, fmt.Sprintf("%s: %s %s %v %s", name, in.Browser, in.BrowserPath, in.Config.Viewport, in.Config.Locale))
	}
	if want := "[desktop: chromium chrome {800 600} en-GB Mobile Chrome: chromium chrome {0 0} de-DE firefox: firefox  {800 600} en-GB]"; fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
	if got := load(t, root, map[string]string{projectVariable: "firefox, mobile chrome"}).ProjectNames(); fmt.Sprint(got) != "[Mobile Chrome firefox]" {
		t.Errorf("the chosen projects are %q", got)
	}
}

func TestBadProjectsAndPages(t *testing.T) {
	for text, want := range map[string]string{
		"projects: [desktop]":                 `:1:11: projects must be a mapping such as`,
		"projects: {phone: {device: Pixl 7}}": `:1:28: device must be a device of Playwright's list, such as Pixel 7`,
		"config: {timezone: Europe/Berln}":    `:1:20: timezone must be a time zone such as Europe/Berlin`,
		"projects: {phone: {devise: Pixel}}":  `:1:20: unknown key "devise" in the project phone; did you mean "device"?`,
		"projects: {a: {browser: edge}}":      `:1:25: browser must be`,
		"projects: {../a: {}}":                `:1:12: a project cannot be named "../a"`,
		"projects: {a: {}, A: {}}":            `:1:19: the projects "a" and "A" differ only in case`,
		"pages: {checkout: }":                 `:1:9: the page "checkout" has no address`,
		"pages: {checkout: check out}":        `:1:19: the page checkout must be`,
		"pages: {checkout: [/a]}":             `:1:19: the page checkout must be text`,
		"pages: {log in: /a, login: /b}":      `:1:21: a step cannot tell the pages "log in" and "login" apart`,
	} {
		if _, err := Load(project(t, map[string]string{FileName: text}), nil); err == nil || !strings.Contains(err.Error(), FileName+want) {
			t.Errorf("%s\ngot:  %v\nwant: %s", text, err, want)
		}
	}
}
