package launch

import (
	"context"
	"os/exec"

	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// Warm compiles the runtime for the project, so that a first run need not.
// Whatever goes wrong is left for that run to report.
func Warm(ctx context.Context, s *settings.Settings) {
	if gomodule.Ensure(ctx, s.Root) != nil {
		return
	}
	cmd := exec.CommandContext(ctx, "go", "build", gomodule.RuntimePackage)
	cmd.Dir, cmd.Env = s.Root, append(s.Environ(), "PWD="+s.Root)
	_ = cmd.Run()
}
