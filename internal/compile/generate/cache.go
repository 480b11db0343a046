package generate

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/yamlspec"
)

// A unit is what is known of one spec while its Key holds. The exported fields
// are kept in the cache file.
type unit struct {
	Key         unitKey
	HasOnly     bool
	HasGo       bool     // it has inline Go or a fixtureFile
	Imports     []string // the folders of its fixtureFiles, from the root
	Tests       int
	Diagnostics yamlspec.Diagnostics
	DataFiles   map[string]string // as yamlspec.Spec has them; the unit holds only while they do
	Reconciled  bool              // its lock file has been brought in line with it

	// Refused are the steps that the grammar cannot take, if no model is set.
	// Outline is kept while they need it, or until Reconciled.
	Refused []refusedStep
	Outline recording.Outline

	// What was last rendered; Manifest is nil until then.
	Only       string // codegen.Input.Only
	OutputHash string
	Manifest   []byte // its entry, as JSON

	// A volatile unit depends on more than its Key: on Go packages, or on a
	// model. The cache file keeps only what forgetChecks can spare.
	volatile  bool
	checked   bool           // the checks of a volatile unit have been made
	unchecked bool           // they could not be, for want of go
	input     *codegen.Input // nil in a unit that came from the cache file
	repairs   []pendingRepair
}

// A unitKey changes when anything does that a spec's output is made from,
// `only` aside.
type unitKey struct {
	Source, Shared string // hashes
	Place          codegen.Place
}

type cacheFile struct {
	Stamp string
	Units map[string]*unit
}

func (g *generator) cachePath() string { return filepath.Join(g.settings.StateDir, "generate.cache") }

// stamp identifies the program and the settings that a cache is good for. It is
// empty if the program cannot be told from another build.
func (g *generator) stamp() string {
	program, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), g.outputDir, g.hasModel(), g.settings.Pages)
}

func (g *generator) hasModel() bool { return g.settings.Model != "" || g.opts.Provider != nil }

// loadCache returns the units of an earlier run. A cache that is missing,
// damaged or another program's holds none.
func (g *generator) loadCache() map[string]*unit {
	var cache cacheFile
	data, err := os.ReadFile(g.cachePath())
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&cache) != nil ||
		cache.Stamp == "" || cache.Stamp != g.stamp() || cache.Units == nil {
		return map[string]*unit{}
	}
	return cache.Units
}

func (g *generator) saveCache() error {
	cache := cacheFile{Stamp: g.stamp(), Units: maps.Clone(g.units)}
	maps.DeleteFunc(cache.Units, func(_ string, u *unit) bool {
		return u.volatile && (!u.HasGo || !u.checked || u.unchecked || len(u.Diagnostics)+len(u.repairs) > 0)
	})
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(cache); err != nil {
		return err
	}
	return atomicfile.Write(g.cachePath(), data.Bytes(), 0o600)
}
