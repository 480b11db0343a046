package export

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/inline"
)

var lineDirective = regexp.MustCompile(`(?m)^//line .*\n`)

// inlineGo returns the step in hand as it is generated: with its imports, and with dropped errors checked.
func (b *block) inlineGo(ctx context.Context) (string, error) {
	if b.goFile == nil {
		var fixtures []inline.Fixture
		for _, f := range b.spec.FixtureFiles {
			fixture, err := b.toolchain.Fixture(ctx, filepath.Join(b.settings.Root, path.Dir(f.Path)), b.settings.OutputDir)
			if err != nil || fixture.Problem != "" {
				return "", errors.Join(errors.New("the fixtureFile "+f.Path+" cannot be used: `openqa generate` says why"), err)
			}
			fixtures = append(fixtures, fixture)
		}
		b.goFile = b.toolchain.File(fixtures)
	}
	checked, err := b.goFile.Check(ctx, b.step.Text)
	if err != nil {
		return "", fmt.Errorf("the inline Go does not compile: %w", err)
	}
	body, err := checked.Body(b.step.Pos.File, b.step.Pos.Line)
	if err != nil {
		return "", err
	}
	if b.secrets.In(body) {
		return "", errors.New("the inline Go holds a secret: read it with os.Getenv")
	}
	for importPath, name := range checked.Imports {
		taken := slices.ContainsFunc([]string{b.imports[name], library().imports[name]}, func(other string) bool { return other != "" && other != importPath })
		switch {
		case strings.HasPrefix(importPath, ownModule):
			return "", errors.New("the inline Go uses " + importPath)
		case taken || slices.ContainsFunc(library().decls, func(d decl) bool { return d.name == name }):
			return "", fmt.Errorf("the inline Go calls the package %s %q, a name that the exported file has another use for", importPath, name)
		}
	}
	for importPath, name := range checked.Imports {
		if b.imports[name] = importPath; library().imports[name] == "" && strings.Contains(strings.Split(importPath, "/")[0], ".") {
			b.note("the inline Go still imports " + importPath)
		}
	}
	return "page.run(func(t testing.TB, page playwright.Page) {\n" + lineDirective.ReplaceAllString(body, "") + "\n})", nil
}

const ownModule = "github.com/openqa-go/openqa/"
