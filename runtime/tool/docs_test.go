package tool_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/openqa-go/openqa/internal/run/builtin"
	"github.com/openqa-go/openqa/runtime/tool"
)

func read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile("../../" + file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// The guide's Go is the example's, which `go test ./...` compiles and runs.
func TestTheGuideShowsCodeThatCompiles(t *testing.T) {
	var shown []string
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, "docs/tools.md"), -1) {
		shown = append(shown, block[1])
	}
	if want := []string{read(t, "examples/shop/tools/basket.go"), read(t, "examples/shop/tools/basket_test.go")}; !slices.Equal(shown, want) {
		t.Error("docs/tools.md does not show the files of examples/shop/tools as they are")
	}
}

func TestTheGuideListsEveryArgument(t *testing.T) {
	guide := read(t, "docs/tools.md")
	for _, builtin := range tool.All() {
		row := regexp.MustCompile("(?m)^\\| `" + builtin.Name + "` \\|[^|]*").FindString(guide)
		for name := range builtin.Schema.Properties {
			if !slices.Contains(builtin.Schema.Required, name) {
				name += "?"
			}
			if !strings.Contains(row, "`"+name+"`") {
				t.Errorf("the row of %s lacks %s", builtin.Name, name)
			}
		}
	}
}
