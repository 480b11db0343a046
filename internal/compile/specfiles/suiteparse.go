package specfiles

import (
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// ParseSuite reads src as if it were the project's spec file, which may draw on the
// project's shared files. What is wrong with it comes as yamlspec.Diagnostics.
func ParseSuite(s *settings.Settings, file string, src []byte) (*suite.Spec, error) {
	found, err := Find(s)
	if err != nil {
		return nil, err
	}
	sources := map[string][]byte{}
	for _, name := range found.Shared {
		if sources[name], err = os.ReadFile(filepath.Join(s.Root, name)); err != nil {
			return nil, err
		}
	}
	shared, _ := yamlspec.ParseShared(sources) // its errors reach the spec that draws on it
	spec, problems := yamlspec.Parse(file, src, shared)
	if problems.HasErrors() {
		return nil, problems
	}
	return Suite(spec), nil
}
