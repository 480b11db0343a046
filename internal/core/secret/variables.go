package secret

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// A project decides which variables are secret.
type project struct {
	settings *settings.Settings
	used     map[string]bool // by a spec or by openqa.yaml
	address  map[string]bool // as the start of a base URL
	specs    strings.Builder // their text, which is no secret
}

// Of returns a Redactor for the variables of a project: those that its specs
// use or openqa.yaml declares, and any that is named like a credential. It
// reads all the specs, since one test's page may show what another one typed.
func Of(s *settings.Settings) *Redactor {
	p := &project{settings: s, used: map[string]bool{"APP_USERNAME": true}, address: map[string]bool{}}
	for _, v := range s.Env {
		p.used[v.Name] = true
	}
	p.noteUses(fmt.Sprint("url: ", s.URL, "\n", s.Config.Headers, s.Config.HTTPCredentials, s.Override.Headers, s.Override.HTTPCredentials))
	p.read(s.TestsDir)
	p.read(s.OutputDir) // it repeats the specs that lie elsewhere

	r := &Redactor{known: &known{project: p}}
	names := slices.Sorted(maps.Keys(s.Vars))
	for _, wanted := range []kind{credential, used} { // of two with one value, the credential counts
		for _, name := range names {
			if k, secret := p.kindOf(name, p.used[name]); secret && k == wanted {
				r.addVariable(name, s.Vars[name], k)
			}
		}
	}
	return r
}

// Lookup returns a variable of the project that r is Of, and from then on counts it as used.
func (r *Redactor) Lookup(name string) (string, bool) {
	text, ok := r.project.settings.Lookup(name)
	if k, secret := r.project.kindOf(name, true); secret {
		r.addVariable(name, text, k)
	}
	return text, ok
}

// IsNamed reports whether a variable is secret by its name alone, though no spec may use it.
func IsNamed(name string) bool {
	const shellsFolder = "PWD"
	return name != shellsFolder && (IsCredential(name) || strings.HasSuffix(strings.ToUpper(name), "KEY"))
}

func (p *project) kindOf(name string, isUsed bool) (k kind, secret bool) {
	var declared settings.Variable
	if i := slices.IndexFunc(p.settings.Env, func(v settings.Variable) bool { return v.Name == name }); i >= 0 {
		declared = p.settings.Env[i]
	}
	text := p.settings.Vars[name]
	switch {
	case declared.Public:
		return 0, false
	case declared.Secret:
		return credential, true
	case isTrivial(text):
		return 0, false
	case IsNamed(name):
		return credential, true
	}
	return used, isUsed && !p.isAddress(name, text) && !p.spellsOut(text)
}

// isTrivial reports whether hiding text would hide every 1 or every "true", and protect nothing.
func isTrivial(text string) bool { return len(text) < 3 || isSwitch(text) }

func (p *project) spellsOut(text string) bool { return textmatch.Index(p.specs.String(), text) >= 0 }

// isAddress reports whether a variable only says where an app is.
func (p *project) isAddress(name, text string) bool {
	if strings.ContainsAny(text, "@?#") {
		return false
	}
	u, err := url.Parse(text)
	isOrigin := err == nil && strings.HasPrefix(u.Scheme, "http") && u.Host != "" && len(u.Path) <= 1
	return isOrigin || p.address[name] || name == "BASE_URL"
}

// baseURL matches a spec's `url` up to the end of its host.
var baseURL = regexp.MustCompile(`(?m)^url:[ \t]*["']?(?:\w+://)?[^/?#\n]*`)

func (p *project) noteUses(text string) {
	note := func(text string, in map[string]bool) {
		for _, m := range placeholder.Find(text) {
			if name, ok := placeholder.Variable(m.Name); ok {
				in[name] = true
			}
		}
	}
	note(text, p.used)
	for _, head := range baseURL.FindAllString(text, -1) {
		note(head[strings.LastIndexByte(head, '@')+1:], p.address)
	}
}

// read notes what the specs, data and Go tests under dir use. A variable in a
// file that cannot be read still becomes secret when a test looks it up.
func (p *project) read(dir string) {
	if dir == "" {
		return
	}
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // see above
		}
		name := entry.Name()
		if entry.IsDir() {
			foreign := name == "node_modules" || name == "vendor" || name[0] == '.' || path == p.settings.ReportDir
			if foreign && filepath.Clean(path) != dir {
				return filepath.SkipDir
			}
			return nil
		}
		if !sourceName.MatchString(name) || strings.Contains(name, ".lock.") {
			return nil
		}
		text, _ := os.ReadFile(path)
		p.noteUses(string(text))
		if specName.MatchString(name) {
			p.specs.Write(text)
		}
		return nil
	})
}

var (
	sourceName = regexp.MustCompile(`(\.ya?ml|\.feature|\.csv|_test\.go)$`)
	specName   = regexp.MustCompile(`(\.spec\.ya?ml|\.feature)$`)
)
