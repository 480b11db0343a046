package recording

import (
	"cmp"
	"slices"
	"strings"
)

// A group is the records of one scope, or those that it has lost.
type group struct {
	File    string   `json:"file"`
	Scope   string   `json:"scope"`
	Project string   `json:"project,omitempty"`
	Records []record `json:"records"`

	retired bool // it left its lock file in an earlier pass
}

// occurrences numbers each step among those with its text.
func occurrences(steps []string) []int {
	seen, numbers := map[string]int{}, make([]int, len(steps))
	for i, step := range steps {
		numbers[i] = seen[step]
		seen[step]++
	}
	return numbers
}

// inOrder sorts records as steps lists them; the others stay at the end.
func inOrder(records []record, steps []string) []record {
	place := map[Key]int{}
	for i, n := range occurrences(steps) {
		place[Key{Step: steps[i], Occurrence: n}] = i - len(steps)
	}
	slices.SortStableFunc(records, func(a, b record) int {
		return cmp.Compare(place[Key{Step: a.Step, Occurrence: a.Occurrence}], place[Key{Step: b.Step, Occurrence: b.Occurrence}])
	})
	return records
}

// align gives each record to its step, and returns those that have none.
// When one of several equal steps was added or deleted, the others' numbers
// have shifted; their neighbours then tell which is which.
func align(records []record, steps []string) (kept, unlisted []record) {
	listed, recorded := map[string]int{}, map[string]int{}
	for _, step := range steps {
		listed[step]++
	}
	for _, r := range records {
		recorded[r.Step]++
	}
	shifted := func(r record) bool {
		return listed[r.Step] > 0 && listed[r.Step] != recorded[r.Step]
	}
	var numbers map[int]int
	if slices.ContainsFunc(records, shifted) {
		numbers = renumber(records, steps)
	}
	for i, r := range records {
		n, ok := r.Occurrence, r.Occurrence < listed[r.Step]
		if shifted(r) {
			n, ok = numbers[i]
		}
		if ok {
			r.Occurrence = n
			kept = append(kept, r)
		} else {
			unlisted = append(unlisted, r)
		}
	}
	return inOrder(kept, steps), unlisted
}

// renumber maps the index of each record in the longest common subsequence of
// records and steps to its step's occurrence. Among equally long ones it takes
// that which changes the fewest numbers.
func renumber(records []record, steps []string) map[int]int {
	numbers := occurrences(steps)
	best := make([][]int, len(records)+1)
	for i := range best {
		best[i] = make([]int, len(steps)+1)
	}
	paired := func(i, j int) int {
		switch {
		case records[i].Step != steps[j]:
			return -1
		case records[i].Occurrence == numbers[j]:
			return best[i+1][j+1] + len(records) + 2
		}
		return best[i+1][j+1] + len(records) + 1
	}
	for i := len(records) - 1; i >= 0; i-- {
		for j := len(steps) - 1; j >= 0; j-- {
			best[i][j] = max(paired(i, j), best[i+1][j], best[i][j+1])
		}
	}
	found := map[int]int{}
	for i, j := 0, 0; i < len(records) && j < len(steps); {
		switch best[i][j] {
		case paired(i, j):
			found[i] = numbers[j]
			i, j = i+1, j+1
		case best[i][j+1]:
			j++
		default:
			i++
		}
	}
	return found
}

// adopt fills the gaps in a scope's records from the group in pool that was
// most likely the same test. It returns the records and that group's index,
// or -1.
func adopt(scope group, steps []string, pool []group) ([]record, int) {
	var gain []record
	var bestRank []int
	from := -1
	for i, g := range pool {
		if g.Project != scope.Project {
			continue
		}
		sameFile, sameName := g.File == scope.File, g.Scope == scope.Scope
		fits, _ := align(g.Records, steps)
		shared := len(fits)
		fits = slices.DeleteFunc(fits, func(r record) bool {
			return index(scope.Records, Key{Step: r.Step, Occurrence: r.Occurrence}) >= 0
		})
		// The same words may mean another element in another test, so the less
		// that ties the two together, the more steps they must share.
		var same bool
		switch {
		case sameFile && sameName:
			same = true
		case sameName, sameFile && !g.retired:
			same = 2*shared >= len(g.Records)
		default:
			same = shared == len(g.Records) && 2*shared >= len(steps)
		}
		if !same || len(fits) == 0 {
			continue
		}
		rank := []int{count(sameFile && sameName), shared, count(sameName), -len(g.Records), count(sameFile), sharedWords(g.Scope, scope.Scope)}
		if slices.Compare(rank, bestRank) > 0 {
			gain, bestRank, from = fits, rank, i
		}
	}
	return inOrder(slices.Concat(scope.Records, gain), steps), from
}

func sharedWords(a, b string) (n int) {
	words := strings.Fields(strings.ToLower(b))
	for word := range strings.FieldsSeq(strings.ToLower(a)) {
		n += count(slices.Contains(words, word))
	}
	return n
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
