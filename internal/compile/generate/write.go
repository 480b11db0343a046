package generate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/source"
)

// write updates the output folder or, with Check, lists what it would change.
func (p *pass) write(ctx context.Context) error {
	only := p.only()
	var changed, others []*job
	outputs := make(map[string]bool, len(p.jobs))
	for _, j := range p.jobs {
		outputs[j.output] = true
		switch {
		case !j.wanted:
		case j.Manifest == nil || j.Only != only:
			changed = append(changed, j)
		default:
			others = append(others, j)
		}
	}
	p.unsaved = p.unsaved || len(changed) > 0

	// Orphans go first: where case is ignored, one may be a new output's file.
	if err := p.removeOrphans(p.outputDir, outputs); err != nil {
		return err
	}
	if err := each(ctx, append(changed, others...), func(j *job) error { return p.writeOutput(ctx, j, only) }); err != nil {
		return err
	}
	for _, j := range p.jobs {
		if j.written && (j.selected || !p.opts.Check) {
			p.note(&p.result.Written, j.output)
		}
	}
	return p.writeManifest()
}

// note adds a changed file to list or, with Check, to the stale ones.
func (p *pass) note(list *[]string, file string) {
	if p.opts.Check {
		list = &p.result.Stale
	}
	*list = append(*list, file)
}

func (p *pass) writeOutput(ctx context.Context, j *job, only string) error {
	old, err := os.ReadFile(p.path(j.output))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	oldHash := source.Hash(old)
	if j.Manifest != nil && j.Only == only && j.OutputHash == oldHash {
		return nil
	}
	if j.blocked = len(old) > 0 && !codegen.IsGenerated(old); j.blocked {
		return nil
	}
	p.parsed(j).Only = only
	var src []byte
	var entry codegen.ManifestSpec
	input := *j.input
	err = untilStopped(ctx, func() (err error) {
		src, entry, err = codegen.Render(input)
		return err
	})
	if err != nil {
		return err
	}
	if j.Manifest, err = json.Marshal(entry); err != nil {
		return err
	}
	if j.unchecked { // what go has checked before is better than a file that fails
		if src = old; len(old) == 0 {
			input.Error = j.file + " holds Go, and go was not on PATH when it was generated: run `openqa generate`"
			if src, _, err = codegen.Render(input); err != nil {
				return err
			}
		}
	}
	j.Only, j.OutputHash = only, source.Hash(src)
	if j.written = j.OutputHash != oldHash; !j.written || p.opts.Check {
		return nil
	}
	return atomicfile.Write(p.path(j.output), src, 0o644)
}

// removeOrphans deletes the files below dir that carry our header and are not
// among outputs, and the folders that this leaves empty.
func (p *pass) removeOrphans(dir string, outputs map[string]bool) error {
	entries, err := os.ReadDir(p.path(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if dir != p.outputDir && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "openqa.yaml" }) {
		return nil // another project's
	}
	removed := len(p.result.Removed)
	for _, entry := range entries {
		switch name, file := entry.Name(), path.Join(dir, entry.Name()); {
		case entry.IsDir() && name != "node_modules" && !strings.HasPrefix(name, "."):
			if err := p.removeOrphans(file, outputs); err != nil {
				return err
			}
		case entry.Type().IsRegular() && strings.HasSuffix(name, ".go") && !outputs[file]:
			if src, err := os.ReadFile(p.path(file)); err != nil || !codegen.IsGenerated(src) {
				continue
			}
			p.note(&p.result.Removed, file)
			if !p.opts.Check {
				if err := os.Remove(p.path(file)); err != nil {
					return err
				}
			}
		}
	}
	if dir != p.outputDir && len(p.result.Removed) > removed {
		_ = os.Remove(p.path(dir)) // fails unless it is empty
	}
	return nil
}

// writeManifest writes the manifest with a line for each spec, which keeps its
// diffs small and lets the entries of unchanged specs be reused.
func (p *pass) writeManifest() error {
	var entries [][]byte
	for _, j := range p.jobs {
		if j.wanted && !j.blocked {
			entries = append(entries, j.Manifest)
		}
	}
	data := fmt.Appendf(nil, "{\"version\": %d, \"specs\": [\n%s\n]}\n", codegen.ManifestVersion, bytes.Join(entries, []byte(",\n")))
	file := filepath.Join(p.settings.OutputDir, codegen.ManifestName)
	old, err := os.ReadFile(file)
	switch {
	case err != nil && len(entries) == 0, bytes.Equal(source.Normalize(old), data):
		return nil
	case p.opts.Check:
		// With Paths, the rest of the manifest is not the caller's concern.
		if len(p.opts.Paths) == 0 || slices.ContainsFunc(p.jobs, func(j *job) bool { return j.selected && !bytes.Contains(old, j.Manifest) }) {
			p.result.Stale = append(p.result.Stale, path.Join(p.outputDir, codegen.ManifestName))
		}
		return nil
	}
	return atomicfile.Write(file, data, 0o644)
}
