// Package builtin registers the tools that come with openqa. Each is written
// on the public API of runtime/tool, as a project's own would be.
package builtin

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/runtime/tool"
)

// eventually repeats a check until it does not fail or the wait is used up,
// as the runtime's own checks do.
func eventually(ctx context.Context, wait time.Duration, check func() tool.Outcome) tool.Outcome {
	for deadline := time.Now().Add(wait); ; {
		outcome := check()
		if outcome.Status != tool.StatusFailure || time.Now().After(deadline) {
			return outcome
		}
		select {
		case <-ctx.Done():
			return outcome
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// evaluate calls a script's function with a JSON argument, and decodes the JSON that it returns.
func evaluate[Out any](page playwright.Page, script, function, argument string) (out Out, err error) {
	result, err := page.Evaluate(fmt.Sprintf("async (json) => { %s\nreturn JSON.stringify(await %s(JSON.parse(json))) }", script, function), argument)
	if err != nil {
		return out, err
	}
	return out, json.Unmarshal([]byte(fmt.Sprint(result)), &out)
}

func invalid(err error) tool.Outcome { return tool.Critical(tool.ValidationError, "%v", err) }

// listed returns the first few lines, one under another.
func listed(lines []string) string {
	const most = 10
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return "\n- " + strings.Join(lines, "\n- ")
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.TrimPrefix(line, "playwright: ")
}
