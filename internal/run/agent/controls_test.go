package agent

import (
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
)

const basket = `- navigation:
  - list:
    - listitem:
      - link "Basket" [ref=e2]
  - searchbox "Search" [ref=e3]
- list [ref=e4]:
  - listitem [ref=e5]:
    - text: Fern
    - button "Remove" [ref=e6]
  - listitem [ref=e7]:
    - text: Cactus
    - button "Remove" [ref=e8]
- button "Pay" [disabled] [ref=e9]
`

func TestSurroundings(t *testing.T) {
	page := surroundings(controlsOf(paginate(basket)))
	if !slices.Equal(page.Controls, []string{"Basket", "Remove", "Remove", "Pay"}) || !slices.Equal(page.Rows, []string{"Fern", "Cactus"}) {
		t.Errorf("got %q", page)
	}
}

func TestLikely(t *testing.T) {
	for step, want := range map[string]string{
		"Take the cactus out of the basket": `button "Remove" [ref=e8] in the row "Cactus"`,
		`Hunt down "aloe"`:                  `searchbox "Search" [ref=e3]`,
		"Sing a song":                       "",
	} {
		words := grounding.Read(step, wording.Undeclared, placeholder.NewValues(nil, nil))
		_, list, _ := strings.Cut(likely(words, controlsOf(paginate(basket))), "\n")
		if first, _, _ := strings.Cut(list, "\n"); first != want {
			t.Errorf("%s: the first is %q, want %q", step, first, want)
		}
	}
}
