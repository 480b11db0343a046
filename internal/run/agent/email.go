package agent

import (
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// isOwnAddress reports whether an email address is the test's. The mail server also has that of other tests and people.
func isOwnAddress(address, step string, values *placeholder.Values) bool {
	address, _ = values.Fill(address) // the executor reports a missing value
	step, _ = values.Fill(step)
	known := values.Known()
	isNamed := slices.ContainsFunc(wording.Tokenize(step), func(t wording.Token) bool { return strings.EqualFold(t.Text, address) })
	return isNamed || strings.Contains(address, known[placeholder.Unique]) || slices.Contains(slices.Collect(maps.Values(known)), address)
}
