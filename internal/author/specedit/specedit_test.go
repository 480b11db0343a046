package specedit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/openqa-go/openqa/yamlspec"
)

func read(t *testing.T, name, src string) *Source {
	t.Helper()
	s, err := Read(name, []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const spec = `# Head
tests:
  - name: A # first
    use: [ada]
    steps:
      - Verify total: 5
      # about the tool
      - tool: api
        with:
          url: /x

  - name: B
    steps:
    - |
      Go back
    # the end
hooks:
  afterEach: [Go back]
fixtures:
  ada: {setup: [Go back]}
`

const feature = `Feature: F
  Scenario Outline: A
    Given I fill in:
      | Name | <n> |
    Examples:
      | n |
      | 1 |
`

func TestInsert(t *testing.T) {
	for _, c := range []struct {
		name, src string
		line      int
		replace   bool
		old, new  string
	}{
		{"a.spec.yaml", spec, 3, false, "      - Verify", "      - Reload\n      - Verify"},
		{"a.spec.yaml", spec, 8, false, "      # about", "      - Reload\n      # about"},
		{"a.spec.yaml", spec, 10, true, "tool: api\n        with:\n          url: /x", "Reload"},
		{"a.spec.yaml", spec, 11, false, "/x\n", "/x\n      - Reload\n"},
		{"a.spec.yaml", spec, 16, false, "    # the end", "    - Reload\n    # the end"},
		{"a.spec.yaml", "tests:\n  - name: A\n    steps: [Go back] # why\n", 4, false, " [Go back] # why", "\n      - Go back # why\n      - Reload"},
		{"a.feature", feature, 5, false, "    Examples", "    * Reload\n    Examples"},
	} {
		for form, save := range map[string]func(string) string{
			"plain":   func(text string) string { return text },
			"Notepad": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
			"UTF-16": func(text string) string {
				utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				return utf16
			},
		} {
			s := read(t, c.name, save(c.src))
			place, err := s.PlaceOf(c.line)
			if err == nil {
				s, err = s.Insert(place, []string{"Reload"}, c.replace)
			}
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(save(strings.Replace(c.src, c.old, c.new, 1)), string(s.Bytes())); diff != "" {
				t.Errorf("%s, line %d: %s", form, c.line, diff)
			}
		}
	}
	for _, line := range []int{1, 18, 99} {
		if _, err := read(t, "a.spec.yaml", spec).PlaceOf(line); err == nil {
			t.Errorf("line %d is in a test", line)
		}
	}
}

func TestAdd(t *testing.T) {
	s := read(t, "a.spec.yaml", spec)
	added, err := s.Add(Test{Name: "C: more", Steps: []string{"do: log in"}, From: s, At: Place{0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Replace(spec, "hooks:", "\n  - name: 'C: more'\n    use: [ada]\n    steps:\n      - Verify total: 5\n      - do: log in\nhooks:", 1)
	if diff := cmp.Diff(want, string(added.Bytes())); diff != "" {
		t.Error(diff)
	}
	if added, err = New("a.feature", "", Test{Name: "A", Steps: []string{"Go back"}}); err != nil || string(added.Bytes()) != "Feature: A\n\n  Scenario: A\n    * Go back\n" {
		t.Errorf("%v\n%s", err, added.Bytes())
	}
}

func TestAnyTextStaysOneStep(t *testing.T) {
	for _, text := range []string{
		`"Save" is visible`, `Verify order #12: it's "paid"`, "Type \"a\n- b\"", `{{unique}} is visible`, "true", "Type \"a\u2028b\"",
		`I see "` + strings.Repeat("long words ", 30) + `"`, "*a", "[x]", "Type \"a\tb\"",
	} {
		for _, key := range []string{"", "verify: "} {
			s, err := New("a.spec.yaml", "", Test{Name: "A", Steps: []string{key + text}})
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			parsed, problems := yamlspec.Parse(s.Name, s.Bytes(), nil)
			if problems.HasErrors() || len(parsed.Tests[0].Steps) != 1 || parsed.Tests[0].Steps[0].Text != text {
				t.Errorf("%q became\n%s%v", text, s.Bytes(), problems)
			}
		}
	}
}
