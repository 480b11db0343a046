package author

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A test that an earlier exploration saved says what the app did then. If the
// app does something else today, that may be a bug, so the test is never
// changed or removed: exploring only adds tests beside it.

// savedIn returns the tests that src, an unedited spec or nil, holds.
func savedIn(file string, src []byte) (doc specDoc, err error) {
	if err := yaml.Unmarshal(src, &doc); err != nil {
		return doc, fmt.Errorf("%s: %w", file, err)
	}
	return doc, nil
}

// has reports whether one of the tests has flow's name, or its steps.
func (d specDoc) has(flow explore.Flow) bool {
	texts := func(steps []stepDoc) (texts []string) {
		for _, step := range steps {
			texts = append(texts, explore.Step(step).String())
		}
		return texts
	}
	return slices.ContainsFunc(d.Tests, func(test testDoc) bool {
		sameWay := (len(test.Use) > 0) == flow.LoggedIn && slices.Equal(texts(test.Steps), texts(stepDocs(flow.Steps)))
		return test.Name == flow.Name || sameWay
	})
}

// recheckSaved lists the specs of earlier explorations in the Result, and
// reports each of their tests that fails as a possible bug.
func (a *author) recheckSaved(ctx context.Context) error {
	found, err := specpaths.Find(a.settings)
	if err != nil {
		return err
	}
	frozen := *a.settings
	frozen.Frozen = true
	for _, file := range found.Specs {
		if filepath.Dir(a.abs(file)) != filepath.Join(a.settings.TestsDir, folder) {
			continue
		}
		src, err := a.read(file)
		if err != nil {
			return err
		}
		if !strings.HasPrefix(strings.TrimPrefix(string(src), "\ufeff"), stampPrefix) {
			continue // the user's own
		}
		if !isUnedited(src) {
			a.list(File{Path: file, Edited: true})
			continue
		}
		a.list(File{Path: file, Source: string(src), Unchanged: true})
		spec, err := specfiles.ParseSuite(a.settings, file, src)
		if err != nil {
			return err
		}
		runner, err := suite.Open(a.drafts, suite.Options{Pool: a.options.Pool, Store: recording.Open(&frozen)})
		if err != nil {
			return err
		}
		ran := runner.Run(ctx, spec)
		runner.Close()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for i, test := range ran {
			if test.Status == results.Failed {
				f := a.evidence(fmt.Sprintf("The saved test %q fails", test.Name), &ran[i])
				f.Detail += fmt.Sprintf("\nIt stays in %s. If the app is right, correct it there, or delete the file and explore again.", file)
				a.report(f)
			}
		}
	}
	return nil
}
