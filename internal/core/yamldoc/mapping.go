package yamldoc

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
)

// A Pair is an entry of a mapping.
type Pair struct {
	Name       string
	Key, Value *yaml.Node
}

// Pairs are the entries of a mapping.
type Pairs []Pair

// Get returns the value under name, or nil.
func (ps Pairs) Get(name string) *yaml.Node {
	for _, p := range ps {
		if p.Name == name {
			return p.Value
		}
	}
	return nil
}

// Pairs returns the entries of the mapping n in order, then those that it
// merges with <<. what names n in messages.
func (d *Doc) Pairs(n *yaml.Node, what string) Pairs {
	if Absent(n) || d.BarePlaceholder(n) {
		return nil
	}
	if !Is(n, yaml.MappingNode) {
		d.Mismatch(n, what, "a mapping (key: value)")
		return nil
	}
	content := Resolve(n).Content
	pairs := make(Pairs, 0, len(content)/2)
	seen := map[string]int{} // the line of each key
	var merges []*yaml.Node
	for i := 0; i+1 < len(content); i += 2 {
		key, value := content[i], content[i+1]
		name := Resolve(key).Value
		switch {
		case !Is(key, yaml.ScalarNode):
			d.Mismatch(key, "a key", "text")
		case key.Tag == "!!merge":
			merges = append(merges, Items(value)...)
		case seen[name] > 0:
			d.Errorf(d.Pos(key), "duplicate key %q in %s: it is already set on line %d", name, what, seen[name])
		default:
			seen[name] = key.Line
			pairs = append(pairs, Pair{name, key, value})
		}
	}
	for _, merge := range merges {
		for _, p := range d.Pairs(merge, "what << merges") {
			if seen[p.Name] == 0 {
				seen[p.Name] = p.Key.Line
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// Fields returns the Pairs of n, and reports those whose name is not one of
// keys. One that is a slip for a missing key is returned under that key, so
// that its value is checked and no second error follows from it.
func (d *Doc) Fields(n *yaml.Node, what string, keys []string) Pairs {
	return d.known(d.Pairs(n, what), what, keys)
}

// TopFields returns the Fields of the root, less those that only hold anchors:
// the keys that start with "x-" or a dot, and unknown ones with an anchor.
func (d *Doc) TopFields(what string, keys []string) Pairs {
	pairs := slices.DeleteFunc(d.Pairs(d.Root, what), func(p Pair) bool {
		if slices.Contains(keys, p.Name) {
			return false
		}
		anchored := p.Value.Anchor != "" || slices.ContainsFunc(p.Value.Content, func(n *yaml.Node) bool { return n.Anchor != "" })
		return strings.HasPrefix(p.Name, "x-") || strings.HasPrefix(p.Name, ".") || anchored && source.Nearest(p.Name, keys) == ""
	})
	return d.known(pairs, what, keys)
}

func (d *Doc) known(pairs Pairs, what string, keys []string) Pairs {
	for i, p := range pairs {
		if slices.Contains(keys, p.Name) {
			continue
		}
		if key, _, ok := strings.Cut(p.Name, ":"); ok && slices.Contains(keys, key) {
			d.Errorf(d.Pos(p.Key), "a space must follow the colon of %q", key)
			continue
		}
		d.Errorf(d.Pos(p.Key), "unknown key %q in %s%s", p.Name, what, source.Suggest(p.Name, keys, "valid keys"))
		if near := source.Nearest(p.Name, keys); near != "" && pairs.Get(near) == nil {
			pairs[i].Name = near
		}
	}
	return pairs
}

// Items returns the items of the list n. Any other value is a list of one.
func Items(n *yaml.Node) []*yaml.Node {
	switch {
	case Absent(n):
		return nil
	case Is(n, yaml.SequenceNode):
		return Resolve(n).Content
	}
	return []*yaml.Node{n}
}
