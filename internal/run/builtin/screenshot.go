package builtin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/orisano/pixelmatch"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/runtime/tool"
)

type screenshotArgs struct {
	Name      string   `json:"name"`
	Threshold float64  `json:"threshold,omitempty" jsonschema:"the share of pixels that may differ, from 0 to below 1"`
	Mask      []string `json:"mask,omitempty" jsonschema:"CSS selectors of what to leave out"`
}

func init() {
	tool.Register(tool.Info{
		Name: "check_screenshot", Category: tool.UX, Cues: []string{"screenshot", "baseline", "snapshot"},
		Short: "Compare the viewport with a committed picture.",
	}, checkScreenshot)
}

var baselineName = regexp.MustCompile(`^[\pL\pN][\pL\pN _.-]*$`)

func checkScreenshot(ctx context.Context, call *tool.Call, args screenshotArgs) tool.Outcome {
	s := call.Settings
	if !baselineName.MatchString(args.Name) || args.Threshold < 0 || args.Threshold >= 1 {
		return invalid(errors.New("name must be a plain file name, and threshold from 0 to below 1"))
	}
	spec, _, _ := strings.Cut(path.Base(s.File), ".")
	name := path.Join(path.Dir(s.File), "snapshots", spec, s.Project, strings.TrimSuffix(args.Name, ".png")+".png")
	file := filepath.Join(s.Root, filepath.FromSlash(name))
	baseline, err := os.ReadFile(file)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && s.Frozen:
		return tool.Failure("there is no baseline %s; make it with --update-snapshots, and commit it", name)
	case err != nil && !missing:
		return invalid(err)
	}
	var actual, diff []byte
	outcome := eventually(ctx, s.Wait, func() tool.Outcome {
		previous := actual
		if actual, err = call.Screenshot(ctx, args.Mask...); err != nil {
			return tool.Critical(tool.UnsupportedPage, "%v", err)
		}
		if missing { // a new baseline is of a page that holds still
			return map[bool]tool.Outcome{true: tool.Success("still"), false: tool.Failure("moving")}[bytes.Equal(previous, actual)]
		}
		var share float64
		if share, diff, err = compareImages(baseline, actual); err != nil {
			return tool.Failure("the page does not match %s: %v", name, err)
		} else if share > args.Threshold {
			return tool.Failure("%.3f%% of the pixels differ from %s; if that is meant, run with --update-snapshots", 100*share, name)
		}
		return tool.Success("the page matches %s", name)
	})
	if outcome.Status == tool.StatusCritical || outcome.Status == tool.StatusSuccess && !missing {
		return outcome
	}
	if call.Image("Actual", actual); !missing && (!s.UpdateSnapshots || s.Frozen) {
		if call.Image("Expected", baseline); diff != nil {
			call.Image("Difference", diff)
		}
		return outcome
	}
	if err := atomicfile.Write(file, actual, 0o644); err != nil {
		return invalid(err)
	}
	if s.UpdateSnapshots {
		return tool.Warning("wrote the baseline %s", name)
	}
	return tool.CannotVerify("there was no baseline, so %s was written; look at it, and commit it", name)
}

// compareImages returns the share of pixels that differ to the eye, and a picture of them.
func compareImages(expected, actual []byte) (share float64, diff []byte, err error) {
	a, errA := png.Decode(bytes.NewReader(expected))
	b, errB := png.Decode(bytes.NewReader(actual))
	if err := errors.Join(errA, errB); err != nil {
		return 0, nil, err
	}
	size := a.Bounds().Size()
	if size != b.Bounds().Size() {
		return 0, nil, fmt.Errorf("it is %v pixels, and the baseline %v", b.Bounds().Size(), size)
	}
	var picture image.Image
	differing, err := pixelmatch.MatchPixel(a, b, pixelmatch.WriteTo(&picture))
	if err != nil || differing == 0 {
		return 0, nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, picture)
	return float64(differing) / float64(size.X*size.Y), out.Bytes(), err
}
