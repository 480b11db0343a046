package session

import (
	"strings"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// appOrigins returns a test for addresses on the base URL's origin, the
// project's origins and those that the step names.
func appOrigins(r *stepRun) func(address string) bool {
	named := append([]string{r.session.opts.BaseURL}, r.session.opts.Settings.Origins...)
	if r.session.opts.BaseURL == "" {
		named = append(named, r.session.past.home)
	}
	named = append(named, wording.Read(r.step.Key.Step, r.step.Declared).URLs...)
	for _, m := range placeholder.Find(r.step.Key.Step) {
		if value, _ := r.values.Get(m.Name); strings.HasPrefix(m.Name, placeholder.EnvPrefix) && strings.HasPrefix(value, "http") {
			named = append(named, value)
		}
	}
	origins := map[string]bool{}
	for _, address := range named {
		filled, _ := r.values.Fill(address)
		if whole, err := executor.Resolve(r.session.opts.BaseURL, filled); err == nil {
			origins[literal.Origin(whole)] = true
		}
	}
	delete(origins, "")
	return func(address string) bool { return address == "about:blank" || origins[literal.Origin(address)] }
}
