package yamlspec

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A phrase is a wording by which a step calls a group.
type phrase struct {
	located
	group  string
	parts  []part
	params []string // in the order of their blanks
}

// A part is one word or quotation of a phrase.
type part struct {
	wording.Token
	blanks *regexp.Regexp // captures its parameters; nil if it has none
}

var (
	blank        = regexp.MustCompile(`\{\{?\s*([^{}]*?)\s*\}\}?`)
	gherkinWords = wording.Words("given when then and but")
)

// sentence returns the tokens of a step or phrase, less a keyword before them and a stop after.
func sentence(text string) []wording.Token {
	tokens := wording.Tokenize(text)
	if len(tokens) > 1 && gherkinWords[tokens[0].Word] {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].IsPunct() && tokens[len(tokens)-1].Word != ")" {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// phrases reads the `phrase` of g. Unless g lists its parameters, they are those that the phrases name.
func (r reader) phrases(n *yaml.Node, name string, g *group, listsParams bool) {
	for _, n := range yamldoc.Items(n) {
		reported := len(r.Diagnostics)
		p := newPhrase(located{r.Prose(n, "a phrase"), r.Pos(n)}, name)
		if len(r.Diagnostics) > reported {
			continue
		}
		if !slices.ContainsFunc(p.parts, func(p part) bool { return p.blanks == nil }) {
			r.Errorf(p.pos, "a phrase needs words of its own, such as: I am logged in as \"{user}\"")
			continue
		}
		if rest := blank.ReplaceAllString(p.text, ""); strings.ContainsAny(rest, "{}") {
			r.Errorf(p.pos, "a brace of this phrase has no partner: write a parameter as {name}")
		}
		for i, param := range p.params {
			at := r.Find(p.pos, "{"+param)
			switch known := slices.Contains(g.params, param); {
			case badName(param) != "":
				r.Errorf(at, "a parameter cannot be named %q: %s", param, badName(param))
			case slices.Contains(p.params[:i], param):
				r.Errorf(at, "this phrase has {%s} twice: give each blank its own name", param)
			case !known && listsParams:
				r.Errorf(at, "group %q has no parameter %q%s", name, param, source.Suggest(param, g.params, "parameters"))
			case !known && !g.refersTo(param):
				r.Errorf(at, "no step of group %q uses {{%s}}, so that part of the phrase would mean nothing", name, param)
			case !known:
				g.params = append(g.params, param)
			}
		}
		g.phrases = append(g.phrases, p)
	}
}

func (g *group) refersTo(param string) bool {
	return slices.ContainsFunc(g.steps, func(it item) bool {
		texts := it.Text + "\n" + it.With
		for _, arg := range it.args {
			texts += "\n" + arg.value.text
		}
		return slices.ContainsFunc(placeholder.Find(texts), func(m placeholder.Mark) bool { return m.Name == param })
	})
}

func newPhrase(text located, group string) *phrase {
	p := &phrase{located: text, group: group}
	// As placeholders, blanks stay inside one token whatever they hold.
	for _, token := range sentence(blank.ReplaceAllString(text.text, "{{$1}}")) {
		next := part{Token: token}
		if found := blank.FindAllStringSubmatch(token.Text, -1); found != nil {
			around := blank.Split(token.Text, -1)
			for i := range around {
				around[i] = regexp.QuoteMeta(around[i])
			}
			next.blanks = regexp.MustCompile(`(?s)^` + strings.Join(around, `(.*?)`) + `$`)
			for _, m := range found {
				p.params = append(p.params, m[1])
			}
		}
		p.parts = append(p.parts, next)
	}
	return p
}

// take returns the values that a step of these tokens gives p's parameters, or
// false if it has other words. A blank in quotes takes a quotation, and a bare
// one also a single word.
func (p *phrase) take(tokens []wording.Token) (values []string, ok bool) {
	if len(tokens) != len(p.parts) {
		return nil, false
	}
	for i, part := range p.parts {
		token := tokens[i]
		switch {
		case part.blanks != nil:
			m := part.blanks.FindStringSubmatch(token.Text)
			if m == nil || token.IsPunct() || part.IsQuoted() && !token.IsQuoted() && !token.HasPlaceholder() {
				return nil, false
			}
			values = append(values, m[1:]...)
		case part.Word != token.Word, part.IsQuoted() && part.Text != token.Text:
			return nil, false
		}
	}
	return values, true
}

// shape is equal for phrases that differ only in their parameters' names.
func (p *phrase) shape() string {
	var shape []string
	for _, part := range p.parts {
		switch {
		case part.blanks != nil:
			shape = append(shape, part.blanks.String())
		case part.IsQuoted():
			shape = append(shape, `"`+part.Text)
		default:
			shape = append(shape, part.Word)
		}
	}
	return strings.Join(shape, "\n")
}

// phrasesOf lists the phrases of groups in a stable order.
func phrasesOf(groups map[string]*group) (all []*phrase) {
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		all = append(all, groups[name].phrases...)
	}
	return all
}

// taking returns those of phrases that take a step, one for each group.
func taking(phrases []*phrase, text string) (found []*phrase) {
	if len(phrases) == 0 {
		return nil
	}
	tokens := sentence(text)
	for _, p := range phrases {
		if _, ok := p.take(tokens); ok && (found == nil || found[len(found)-1].group != p.group) {
			found = append(found, p)
		}
	}
	return found
}

// checkTwins reports the phrases of two groups that could never be told apart.
func (l *linker) checkTwins(phrases []*phrase) {
	first := map[string]*phrase{}
	for _, p := range phrases {
		if other := first[p.shape()]; other == nil {
			first[p.shape()] = p
		} else if other.group != p.group {
			l.errorf(p.pos, "group %q has the same phrase, at %s, so a step could mean either: reword one", other.group, other.pos)
		}
	}
}

// callPhrases turns each step that one of phrases takes into a call of its group.
func (l *linker) callPhrases(phrases []*phrase, items []item) {
	for i := range items {
		it := &items[i]
		if it.call || it.Kind != Plain && it.Kind != Verify && it.Kind != Action {
			continue
		}
		found := taking(phrases, it.Text)
		if len(found) == 0 {
			continue
		}
		p := found[0]
		if len(found) > 1 {
			l.errorf(it.TextPos, "two phrases take this step, that of group %q (%s) and that of group %q (%s): reword one",
				p.group, p.pos, found[1].group, found[1].pos)
		}
		values, _ := p.take(sentence(it.Text))
		for i, value := range values {
			it.args = append(it.args, argument{located{p.params[i], it.TextPos}, located{value, it.TextPos}})
		}
		it.call, it.Text, it.said = true, p.group, it.Text
	}
}

// checkClaim reports a step that is meant as a check, but whose phrase stands
// for steps that bring about what it says. It would pass whatever the app did.
func (l *linker) checkClaim(call *item, steps []Step) {
	tokens := wording.Tokenize(call.said)
	afterThen := call.outcome || tokens[0].Word == "then"
	if call.Kind != Verify && (!afterThen || wording.Read(call.said, wording.Undeclared).Kind == wording.Action) {
		return
	}
	acts, checks := false, false
	for _, step := range steps {
		isEnglish := step.Kind == Plain || step.Kind == Action
		if step.Kind == Action || step.Kind == As || isEnglish && wording.Read(step.Text, wording.Undeclared).Kind == wording.Action {
			acts = true
		} else {
			checks = true
		}
	}
	words := sentence(call.said)
	setsScene := len(words) > 2 && words[0].Word == "i" && words[1].Word == "am" && words[2].Word != "able"
	if acts && (!checks || setsScene) {
		l.errorf(call.TextPos, "this step is written as a check, but its phrase calls group %q, which acts to make it so: check what the page shows, or write it as an action", call.Text)
	}
}
