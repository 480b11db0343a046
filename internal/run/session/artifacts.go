package session

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// screenshotTime bounds the screenshot of a page that may be hung.
const screenshotTime = 3 * time.Second

// artifacts writes a session's files for the report.
type artifacts struct {
	reportDir string
	folder    string // from reportDir; empty if no file is wanted
	count     int
}

// screenshot returns the path of a picture of the page, or "" if none can be had.
func (a *artifacts) screenshot(ctx context.Context, exec *executor.Executor) string {
	if a.folder == "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), screenshotTime)
	defer cancel()
	image, err := exec.Screenshot(ctx, true)
	if err != nil {
		return ""
	}
	name, _ := a.save("step", ".png", image) // the step's own failure matters more
	return name
}

// save writes a file for the report, and returns its path from the report folder.
func (a *artifacts) save(kind, extension string, data []byte) (string, error) {
	for {
		a.count++
		name := path.Join(filepath.ToSlash(a.folder), fmt.Sprintf("%s-%d%s", kind, a.count, extension))
		file := filepath.Join(a.reportDir, filepath.FromSlash(name))
		if _, err := os.Stat(file); err == nil {
			continue // another session shares the folder
		}
		if err := atomicfile.Write(file, data, 0o644); err != nil {
			return "", err
		}
		return name, nil
	}
}

// keepPicture puts the screenshot that the step asked for in the report.
func (r *stepRun) keepPicture(name string, image []byte) (err error) {
	if r.session.artifacts.folder == "" {
		return nil
	}
	words := strings.FieldsFunc(strings.TrimSuffix(name, ".png"), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	r.result.Screenshot, err = r.session.artifacts.save(cmp.Or(strings.Join(words[:min(len(words), 6)], "-"), "screenshot"), ".png", image)
	return err
}
