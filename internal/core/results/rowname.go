package results

import (
	"fmt"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// RowNames returns a name for each row: the test's, with the row's cells filled in.
// Rows that would share a name get their numbers too. With no rows, it returns
// the one name of the test.
func RowNames(test string, rows []map[string]string) []string {
	if len(rows) == 0 {
		return []string{test}
	}
	names := make([]string, len(rows))
	uses := map[string]int{}
	for i, row := range rows {
		names[i], _ = placeholder.Replace(test, func(name, _ string) (string, error) {
			if cell, ok := row[name]; ok {
				return cell, nil
			}
			return "{{" + name + "}}", nil // secret, or different in every run
		})
		uses[names[i]]++
	}
	for i, name := range names {
		if uses[name] > 1 {
			names[i] = fmt.Sprintf("%s (row %d)", name, i+1)
		}
	}
	return names
}

// InProject returns the name by which a test is known when it runs under a
// project, which may be empty.
func InProject(name, project string) string {
	if project == "" {
		return name
	}
	return name + " [" + project + "]"
}
