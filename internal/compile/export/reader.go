package export

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/page/executor"
)

// readerEntry is how the helpers call the page library's readers.
const readerEntry = `watchValidation();
Object.defineProperty(window, "__read", { value(name, all, args) {
  memos.clear();
  if (!["count", "present", "figures"].includes(name) && all.length !== 1) throw new Error("the locator finds " + all.length + " elements, not one");
  return READERS[name](all, ...args);
} });
`

var (
	jsComment     = regexp.MustCompile(`(?ms)^ *//.*?\n|^ */\*\*(?:[^*]|\*[^/])*\*/\n|/\*\* (?:[^*\n]|\*[^/])*\*/ ?`)
	jsStatement   = regexp.MustCompile(`(?m)^[A-Za-z].*\n(?:(?:[ )\]}].*)?\n)*`)
	jsDeclaration = regexp.MustCompile(`^(?:const|let|class|(?:async )?function\*?) (\w+|[\[{][^=]*)|^([A-Z_]+)\.`)
	invisible     = regexp.MustCompile(`[\p{Cf}\p{Co}\p{Mn}]`)
	jsName        = regexp.MustCompile(`(?:^|\.\.\.|[^."\w-])([A-Za-z_]\w*)`)
)

// readerScript returns the part of the page library that reads texts, values
// and states, so that an exported check reads a page just as a run does.
func readerScript() string {
	statements := jsStatement.FindAllString(jsComment.ReplaceAllString(executor.Extended(""), ""), -1)
	declaring := map[string][]int{}
	for i, statement := range statements {
		if m := jsDeclaration.FindStringSubmatch(statement); m != nil {
			for _, name := range jsName.FindAllStringSubmatch(m[1]+m[2], -1) {
				declaring[name[1]] = append(declaring[name[1]], i)
			}
		}
	}
	used := make([]bool, len(statements))
	var use func(code string)
	use = func(code string) {
		for _, name := range jsName.FindAllStringSubmatch(code, -1) {
			for _, i := range declaring[name[1]] {
				if !used[i] {
					used[i] = true
					use(statements[i])
				}
			}
		}
	}
	use(readerEntry)
	var out strings.Builder
	for i, statement := range statements {
		if used[i] {
			out.WriteString(strings.TrimSpace(statement) + "\n")
		}
	}
	script := invisible.ReplaceAllStringFunc(out.String(), func(c string) string { return fmt.Sprintf(`\u{%x}`, []rune(c)[0]) })
	return "(() => {\n" + script + readerEntry + "})()"
}

// rawString returns text as a Go literal that keeps its lines.
func rawString(text string) string { return "`" + strings.ReplaceAll(text, "`", "` + \"`\" + `") + "`" }
