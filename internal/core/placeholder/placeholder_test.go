package placeholder_test

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

func values(row map[string]string) *placeholder.Values {
	return placeholder.NewValues(row, func(name string) (string, bool) { return "ada", name == "USER" })
}

func TestFill(t *testing.T) {
	v := values(map[string]string{"first-name": "{{last}}", "last": "Lee", "mail": "{{env.USER}}@a.test"}).With(map[string]string{"who": "Dr {{last}}"})
	for text, want := range map[string]string{
		"{{ first-name }}": "{{last}}", "{{mail}}": "ada@a.test", "{{who}}": "Dr Lee", `\{{last}} ${last} {{}}`: "{{last}} ${last} {{}}",
	} {
		if got, err := v.Fill(text); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, name := range []string{"nope", "env.NOPE"} {
		if _, err := v.Fill("{{" + name + "}}"); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestUniqueIsNewForEachAttempt(t *testing.T) {
	a, _ := values(nil).Get(placeholder.Unique)
	b, _ := values(nil).Get(placeholder.Unique)
	if a == b || a == "" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestRestorer(t *testing.T) {
	v := values(map[string]string{"plant": "Fern", "qty": "1", "size": "2", "verb": "plant"})
	unique, _ := v.Get(placeholder.Unique)
	text := "Fern, Ferns, page 1, size 2, plant repo" + unique + " {{x}}"
	got := v.Restorer("Buy {{plant}} in {{size}}")(text)
	if want := `{{plant}}, Ferns, page 1, size {{size}}, {{verb}} repo{{unique}} \{{x}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if again, _ := v.Fill(got); again != text {
		t.Errorf("it fills to %s", again)
	}
}
