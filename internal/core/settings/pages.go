package settings

import (
	"regexp"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// pages is the mapping under `pages`, by each name as textmatch.PageName gives it.
func pages() option.Kind[map[string]string] {
	kind := option.MapOf(option.Text, nil)
	kind.Read = func(d *yamldoc.Doc, n *yaml.Node, what string) map[string]string {
		addresses, written := map[string]string{}, map[string]string{}
		for _, p := range d.Pairs(n, what) {
			name, reported := textmatch.PageName(p.Name), len(d.Diagnostics)
			address := d.URL(p.Value, "the page "+p.Name)
			switch {
			case name == "":
				d.Errorf(d.Pos(p.Key), "a page cannot be named %q: use words, such as order history", p.Name)
			case written[name] != "":
				d.Errorf(d.Pos(p.Key), "a step cannot tell the pages %q and %q apart: rename one", written[name], p.Name)
			case len(d.Diagnostics) > reported:
			case address == "":
				d.Errorf(d.Pos(p.Key), "the page %q has no address: give it one, such as /checkout, in quotes if it starts with #", p.Name)
			case !pageAddress.MatchString(address):
				d.Mismatch(p.Value, "the page "+p.Name, "a path that starts with /, or a whole URL, with no spaces or quotes")
			}
			addresses[name], written[name] = address, p.Name
		}
		return addresses
	}
	return kind
}

var pageAddress = regexp.MustCompile(`^(?:#?/|https?://|\{\{\s*env\.[^{}]+\}\})[^\s"]*$`)
