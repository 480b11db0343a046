package report

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/heallog"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// mostShards bounds the N of a shard's "I/N" as read from a report.
const mostShards = 10_000

// A shard is one machine's report.
type shard struct {
	*results.Run
	path         string // of its JSON, which lies in its report folder
	index, total int
}

// Merge joins shards' reports into one run, ready for Finish, and copies their
// artifacts into its folder and their heals into the project's log. Each of paths is a JSON report, a report folder,
// or a folder with report folders somewhere below it. A missing shard, or a
// test that two shards ran, is one of the run's Errors.
func Merge(s *settings.Settings, paths []string) (*results.Run, error) {
	shards, err := findShards(paths)
	if err != nil {
		return nil, err
	}
	run := join(shards)
	for _, sh := range shards {
		if err := sh.copyArtifacts(s.ReportDir, path.Join(runlog.RunsFolder, run.ID, fmt.Sprintf("shard-%d", sh.index))); err != nil {
			return nil, fmt.Errorf("copy the artifacts of shard %s: %w", sh.Shard, err)
		}
		if err := sh.copyHeals(s); err != nil {
			return nil, fmt.Errorf("copy the heals of shard %s: %w", sh.Shard, err)
		}
		run.Tests = append(run.Tests, sh.Tests...)
	}
	slices.SortStableFunc(run.Tests, func(a, b results.Test) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return run, nil
}

// findShards returns the shards under paths, in order.
func findShards(paths []string) ([]shard, error) {
	var shards []shard
	for _, start := range paths {
		found, err := shardsUnder(start)
		if err != nil {
			return nil, err
		}
		for _, sh := range found {
			twin := slices.IndexFunc(shards, func(other shard) bool { return other.index == sh.index || other.total != sh.total })
			switch {
			case twin < 0:
				shards = append(shards, sh)
			case shards[twin].ID != sh.ID || shards[twin].Shard != sh.Shard:
				return nil, fmt.Errorf("%s is shard %s and %s is shard %s: they are not parts of one run, so leave one out",
					shards[twin].path, shards[twin].Shard, sh.path, sh.Shard)
			}
		}
	}
	if len(shards) == 0 {
		return nil, fmt.Errorf("no shard's %s was found in %s: name the report folders of runs made with --shard", LatestJSON, strings.Join(paths, ", "))
	}
	slices.SortFunc(shards, func(a, b shard) int { return cmp.Compare(a.index, b.index) })
	return shards, nil
}

func shardsUnder(start string) (shards []shard, err error) {
	info, err := os.Stat(start)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		start += string(filepath.Separator) // follows a link
	}
	err = filepath.WalkDir(start, func(file string, entry fs.DirEntry, err error) error {
		named := file == start
		if err != nil || entry.IsDir() || !named && entry.Name() != LatestJSON {
			return err
		}
		run, err := Read(file)
		if err != nil || run.Shard == "" && !named { // such as an earlier merge's own report
			return err
		}
		sh := shard{Run: run, path: file}
		if _, err := fmt.Sscanf(run.Shard, "%d/%d", &sh.index, &sh.total); err != nil || sh.index < 1 || sh.index > sh.total || sh.total > mostShards {
			return fmt.Errorf("%s is not the report of a run made with --shard I/N", file)
		}
		shards = append(shards, sh)
		return nil
	})
	return shards, err
}

// join returns the run that shards make up, without its tests. Its ID follows
// from theirs, so that merging again replaces it in the history.
func join(shards []shard) *results.Run {
	run := &results.Run{Version: results.Version, Request: shards[0].Request, Started: shards[0].Started, Frozen: true}
	var ended time.Time
	ids := sha256.New()
	for _, sh := range shards {
		_, _ = fmt.Fprintln(ids, sh.ID)
		if sh.Started.Before(run.Started) {
			run.Started = sh.Started
		}
		if end := sh.Started.Add(time.Duration(sh.DurationMS) * time.Millisecond); end.After(ended) {
			ended = end
		}
		run.BaseURL, run.Model = cmp.Or(run.BaseURL, sh.BaseURL), cmp.Or(run.Model, sh.Model)
		run.Frozen, run.Interrupted = run.Frozen && sh.Frozen, run.Interrupted || sh.Interrupted
		run.Notes = append(run.Notes, sh.Notes...)
		run.ModelCalls += sh.ModelCalls
		run.Usage.Add(sh.Usage)
		for _, text := range sh.Errors {
			run.Errors = append(run.Errors, fmt.Sprintf("shard %s: %s", sh.Shard, text))
		}
	}
	run.Request.Title = "Merged shards"
	run.ID = fmt.Sprintf("%s-merged-%x", run.Started.UTC().Format("20060102-150405"), ids.Sum(nil)[:3])
	run.DurationMS = ended.Sub(run.Started).Milliseconds()
	run.Errors = slices.Concat(missing(shards), overlap(shards), run.Errors)
	return run
}

func missing(shards []shard) []string {
	var absent []string
	for i, total := 1, shards[0].total; i <= total; i++ {
		if !slices.ContainsFunc(shards, func(sh shard) bool { return sh.index == i }) {
			absent = append(absent, fmt.Sprintf("%d/%d", i, total))
		}
	}
	switch len(absent) {
	case 0:
		return nil
	case 1:
		return []string{"shard " + absent[0] + " is missing, so its tests are not in this report"}
	}
	return []string{"shards " + strings.Join(absent, ", ") + " are missing, so their tests are not in this report"}
}

// overlap notices shards that split the tests differently, and so may have left some out.
func overlap(shards []shard) []string {
	type id struct {
		file, name, goTest string
		line               int
	}
	ranIn := map[id]string{}
	for _, sh := range shards {
		for _, t := range sh.Tests {
			key := id{t.File, t.Name, t.GoTest, t.Line}
			if other, seen := ranIn[key]; seen && other != sh.Shard && t.Status == results.Passed {
				return []string{fmt.Sprintf("shards %s and %s both ran %q of %s, so other tests may have run in none: give every shard the same specs, filters and durations file",
					other, sh.Shard, t.Name, t.File)}
			}
			ranIn[key] = sh.Shard
		}
	}
	return nil
}

// copyHeals adds the attempts of sh that the project's log lacks. One that it
// has stays as it is, since a person may have applied or undone it since.
func (sh shard) copyHeals(s *settings.Settings) error {
	heals, err := heallog.Read(filepath.Join(filepath.Dir(sh.path), heallog.FileName))
	if err != nil { // the log did not come along, or is damaged
		if heals, err = heallog.Read(sh.path); err != nil {
			return err
		}
	}
	known, _ := heallog.List(s) // Append sets a damaged log aside
	return heallog.Append(s, slices.DeleteFunc(heals, func(h results.Heal) bool {
		return slices.ContainsFunc(known, func(k results.Heal) bool { return k.ID == h.ID })
	})...)
}

// copyArtifacts copies what sh's tests refer to into folder, a path from
// reportDir, and points them there. It reads nothing outside sh's own folder.
func (sh shard) copyArtifacts(reportDir, folder string) error {
	source, err := os.OpenRoot(filepath.Dir(sh.path))
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	for i := range sh.Tests {
		t := &sh.Tests[i]
		for _, ref := range artifactsOf(t) {
			from, err := source.Open(filepath.FromSlash(*ref))
			if err != nil || !filepath.IsLocal(filepath.FromSlash(*ref)) {
				t.Warnings = append(t.Warnings, fmt.Sprintf("%s did not come with the report of shard %s", *ref, sh.Shard))
				*ref = ""
				continue
			}
			*ref = path.Join(folder, strings.TrimPrefix(path.Clean(*ref), path.Join(runlog.RunsFolder, sh.ID)+"/"))
			if err := errors.Join(copyTo(filepath.Join(reportDir, filepath.FromSlash(*ref)), from), from.Close()); err != nil {
				return err
			}
		}
	}
	return nil
}

// artifactsOf returns the fields of t that name a file.
func artifactsOf(t *results.Test) []*string {
	refs := []*string{&t.Trace, &t.Video}
	for i := range t.Others {
		refs = append(refs, &t.Others[i].Trace, &t.Others[i].Video)
	}
	for step := range t.AllSteps() {
		refs = append(refs, &step.Screenshot)
		for i := range step.Notes {
			refs = append(refs, &step.Notes[i].Image)
		}
	}
	return slices.DeleteFunc(refs, func(ref *string) bool { return *ref == "" })
}

func copyTo(file string, from io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	to, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
