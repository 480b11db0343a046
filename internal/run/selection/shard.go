package selection

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// DurationsFile, in the root, balances shards unless the settings name another.
// It is the JSON report of an earlier run.
const DurationsFile = "openqa.durations.json"

// A shard is one part of a split that depends only on the manifest, the
// durations and the filters, and so is the same on every machine.
type shard struct {
	index, count int            // index counts from 0
	owner        map[testID]int // of each test in the manifest
}

func loadShard(s *settings.Settings, matches func(Test) bool) (*shard, error) {
	first, second, _ := strings.Cut(s.Shard, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(first))
	count, err2 := strconv.Atoi(strings.TrimSpace(second))
	if err1 != nil || err2 != nil || index < 1 || index > count {
		return nil, fmt.Errorf("--shard (OPENQA_SHARD) %q: write I/N with I from 1 to N, such as 2/4", s.Shard)
	}
	tests, err := manifestTests(s)
	if err != nil {
		return nil, err
	}
	durations, err := readDurations(s)
	if err != nil {
		return nil, err
	}
	tests = slices.DeleteFunc(tests, func(t listedTest) bool { return !matches(t.Test) })
	return &shard{index: index - 1, count: count, owner: split(tests, durations, count)}, nil
}

func (sh *shard) has(t Test) bool {
	if owner, ok := sh.owner[testID{t.File, t.fullName()}]; ok {
		return owner == sh.index
	}
	// A hand-written test is in no manifest, so its name decides.
	id := unitOf(t)
	sum := sha256.Sum256([]byte(id.File + "\x00" + id.Name))
	return binary.BigEndian.Uint64(sum[:])%uint64(sh.count) == uint64(sh.index)
}

// unitOf returns what t is moved between shards with.
func unitOf(t Test) testID {
	if t.Serial {
		return testID{File: t.File}
	}
	return testID{t.File, t.fullName()}
}

// split gives the longest remaining unit to the least loaded shard. A test
// with no duration counts as an average one.
func split(tests []listedTest, durations map[testID]int64, count int) map[testID]int {
	var total int64
	for _, ms := range durations {
		total += ms
	}
	average := max(1, total/int64(max(1, len(durations))))

	weights := map[testID]int64{}
	for _, t := range tests {
		weight := cmp.Or(durations[testID{t.File, t.fullName()}], average)
		if t.skipped {
			weight = 0
		}
		weights[unitOf(t.Test)] += weight
	}
	units := slices.SortedFunc(maps.Keys(weights), func(a, b testID) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a.File, b.File), cmp.Compare(a.Name, b.Name))
	})
	loads := make([]int64, min(count, len(units)))
	unitOwner := make(map[testID]int, len(units))
	for _, unit := range units {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += weights[unit]
		unitOwner[unit] = lightest
	}
	owner := make(map[testID]int, len(tests))
	for _, t := range tests {
		owner[testID{t.File, t.fullName()}] = unitOwner[unitOf(t.Test)]
	}
	return owner
}

type listedTest struct {
	Test
	skipped bool
}

// manifestTests reads what it needs of the manifest itself, since test
// binaries do not link the generator.
func manifestTests(s *settings.Settings) ([]listedTest, error) {
	manifest, err := readManifest(s)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var tests []listedTest
	for _, project := range s.ProjectNames() {
		tests = append(tests, manifest.testsIn(s.In(project), project)...)
	}
	return tests, nil
}

func (m manifest) testsIn(s *settings.Settings, project string) (tests []listedTest) {
	for _, spec := range m.Specs {
		for _, t := range spec.Tests {
			if len(t.Rows) == 0 {
				t.Rows = []manifestRow{{Name: t.Name}}
			}
			serial := *cmp.Or(s.Override.Serial, t.Serial, s.Config.Serial, new(false))
			for _, r := range t.Rows {
				test := Test{File: spec.File, Spec: spec.Name, Name: r.Name, Project: project, Tags: t.Tags, Serial: serial}
				tests = append(tests, listedTest{test, t.Skip != "" || r.Skip != ""})
			}
		}
	}
	return tests
}

// durationsReport is the part of a JSON report that balancing reads.
type durationsReport struct {
	Tests []duration `json:"tests"`
}

type duration struct {
	File, Name string
	MS         int64 `json:"durationMs"`
}

func readDurations(s *settings.Settings) (map[testID]int64, error) {
	named := s.Durations
	path := cmp.Or(named, DurationsFile)
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.Root, path)
	}
	var report durationsReport
	if err := readJSON(path, &report); err != nil && (named != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, fmt.Errorf("--durations (OPENQA_DURATIONS) must be the JSON report of an earlier run: %w", err)
	}
	durations := map[testID]int64{}
	for _, d := range report.Tests {
		if d.MS > 0 {
			durations[testID{d.File, d.Name}] = d.MS
		}
	}
	return durations, nil
}
