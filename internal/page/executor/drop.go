package executor

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"mime"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// dropScript drops files on an element, and tells whether the page took them.
// It needs nothing of the library, so that an export can print it.
const dropScript = `(zone, json) => {
  const dataTransfer = new DataTransfer();
  for (const { name, type, content } of JSON.parse(json)) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name, { type }));
  }
  const send = (type) => !zone.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true, composed: true }));
  send("dragenter");
  return send("dragover") && (send("drop"), true);
}`

// dropFiles drops files on a zone that has no input for them.
func (e *Executor) dropFiles(ctx context.Context, o *operation, zone *match, paths []string) error {
	var files []map[string]string
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return fault.New(fault.Invalid, "%v", err)
		}
		kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(path)), ";")
		files = append(files, map[string]string{"name": filepath.Base(path), "type": kind, "content": base64.StdEncoding.EncodeToString(content)})
	}
	arg, _ := json.Marshal(files) // maps of strings always can be
	accepted := false
	err := e.touch(ctx, o, zone, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error {
		result, err := h.Evaluate(dropScript, string(arg))
		accepted = result == true
		return err
	}})
	if err != nil {
		return err
	}
	// A page may accept every drop only to keep the browser from opening the file.
	return e.poll().until(ctx, func(last bool) (bool, error) {
		reacted, err := ask[bool](ctx, e, zone.frame, "hasReacted", none{})
		if err != nil || accepted && reacted {
			return true, err
		}
		if accepted && !last {
			return false, nil
		}
		return true, fault.New(fault.NoEffect, "%s opens no file chooser, and did nothing with the files that were dropped on it", zone.Was)
	})
}
