package executor

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

//go:embed js/*.js
var scripts embed.FS

// library is the files of js/ as one script, which installs itself once per document.
var library = sync.OnceValue(func() string {
	var code strings.Builder
	for _, name := range []string{
		"dom", "words", "aria", "states", "invalid", "visible", "cover", "handlers", "ink", "text", "unread", "sieve", "labels", "names", "table", "layout", "sections", "captions", "pairs", "fields", "lists", "messages", "icons", "kinds", "find", "rivals", "describe", "explain",
		"activity", "counting", "exits", "recent", "effect", "reach", "clipboard", "direct", "pagecopy", "members", "looks", "errors", "inspect", "world", "locators", "readers", "bidi", "api",
	} {
		source, _ := scripts.ReadFile("js/" + name + ".js") // embedded, so it is there
		code.Write(source)
	}
	patterns, _ := json.Marshal(textmatch.Patterns()) // a map of strings always can be
	return fmt.Sprintf("(() => { if (window.__openqa) return;\n%sconst PATTERNS = %s;\n%s})()", natives, patterns, code.String())
})

// globals are the browser's classes and namespaces that the library and Playwright's scripts use.
const globals = "AbortController, Array, ArrayBuffer, BigInt, Boolean, CSS, CSSImportRule, CSSStyleRule, Clipboard, DOMException, DOMMatrix, " +
	"DOMRect, DataTransfer, Date, Document, DragEvent, Element, Error, Event, EventTarget, HTMLAnchorElement, HTMLCanvasElement, " +
	"HTMLDetailsElement, HTMLElement, HTMLFormElement, HTMLImageElement, HTMLInputElement, HTMLLabelElement, HTMLMeterElement, " +
	"HTMLOptionElement, HTMLProgressElement, HTMLSelectElement, HTMLSlotElement, HTMLTextAreaElement, IDBDatabase, IDBFactory, " +
	"InputEvent, Intl, JSON, KeyframeEffect, Map, Math, MessageChannel, MutationObserver, Navigator, Node, NodeFilter, Number, " +
	"Object, OffscreenCanvas, Promise, Proxy, Reflect, RegExp, SVGElement, Set, ShadowRoot, String, Symbol, Text, URL, " +
	"URLSearchParams, WeakMap, WeakRef, WeakSet, Window, Worker, XMLHttpRequest, XPathResult"

// natives keeps them as they are before the page's scripts run, since a page may have a Map or a Node of its own.
const natives = "const { " + globals + " } = window;\nconst natives = { eval: window.eval, " + globals + " };\n" +
	"const getComputedStyle = window.getComputedStyle.bind(window);\nconst addEventListener = window.addEventListener.bind(window);\n"

// compactLibrary is what a page gets. Every test sends it through four processes, and each document parses it.
var compactLibrary = sync.OnceValue(func() string { return compact(library()) })

// compact drops the indents and the comments that start with "/**" or take a whole line.
// It also escapes all but ASCII, which halves the room that the browser needs for it.
func compact(code string) string {
	var plain, out strings.Builder
	for more := true; more; {
		var before string
		before, code, more = strings.Cut(code, "/**")
		_, code, _ = strings.Cut(code, "*/")
		plain.WriteString(before)
	}
	for line := range strings.Lines(plain.String()) {
		if line = strings.TrimLeft(line, " "); line == "\n" || strings.HasPrefix(line, "//") {
			continue
		}
		for _, r := range line {
			if r < utf8.RuneSelf {
				out.WriteRune(r)
				continue
			}
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}
