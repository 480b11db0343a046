package generate

import (
	"strings"
	"testing"
)

func TestWatchFollowsADataFile(t *testing.T) {
	p := newProject(t, nil)
	p.write(aSpec, "tests: [{name: One, data: rows/people.csv, steps: ['I see \"{{who}}\"']}]")
	until := p.watch()
	until("a missing file", func(r Result, _ error) bool { return r.Failed() })
	for _, who := range []string{"Ann", "Bob"} {
		p.write("tests/rows/people.csv", "who\n"+who)
		r := until("the row "+who, func(r Result, _ error) bool { return len(r.Written) > 0 && strings.Contains(p.read(aOutput), who) })
		p.equal("Changed", r.Changed, aSpec)
	}
}
