package series

import (
	"slices"
	"strings"
)

// ladders are the words that rank one another, from the lowest. Those of one rung are parted by "/".
var ladders = []string{
	"none lowest/trivial low/minor medium/normal/moderate high/major highest/urgent/critical blocker",
	"xxs xs/extra-small s/small m/medium l/large xl/extra-large xxl",
	"mon/monday tue/tuesday wed/wednesday thu/thursday fri/friday sat/saturday sun/sunday",
	"p5 p4 p3 p2 p1 p0",
	"beginner/easy intermediate/medium advanced/hard expert",
}

// Ranks returns each cell's rung, if all are words of one ladder, and else nil.
func Ranks(cells []Cell) []float64 {
	for _, ladder := range ladders {
		rungs := make([]float64, len(cells))
		for i, c := range cells {
			word := strings.Join(strings.Fields(strings.ToLower(c.Text)), "-")
			rungs[i] = float64(slices.IndexFunc(strings.Fields(ladder), func(rung string) bool { return slices.Contains(strings.Split(rung, "/"), word) }))
		}
		if !slices.Contains(rungs, -1) {
			return rungs
		}
	}
	return nil
}
