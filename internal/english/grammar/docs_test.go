package grammar

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/english/wording"
)

func TestDocumentedSteps(t *testing.T) {
	examples := map[bool]int{} // by whether the grammar must take them
	try := func(step string, taken bool) {
		examples[taken]++
		if got := english(step, wording.Undeclared); (got != refused) != taken {
			t.Errorf("%s: %s", step, got)
		}
	}
	var heading string
	inBlock := false
	var all []string
	for _, page := range []string{"rules", "controls", "network", "browser", "mail", "steps"} {
		all = append(all, lines(t, "../../../docs/"+page+".md")...)
	}
	for _, line := range all {
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock = line == "```steps"
		case inBlock:
			try(line, true)
		case strings.HasPrefix(line, "## "):
			heading = line
		case heading == "## What is left to the agent" && strings.HasPrefix(line, "| `"):
			try(strings.Split(line, "`")[1], false)
		}
	}
	if examples[true] == 0 || examples[false] == 0 {
		t.Errorf("found too few examples: %v", examples)
	}
}
