package grammar

import (
	"strings"
	"unicode/utf8"
)

// keyNames maps what people call a key, without spaces, to the browser's name for it.
var keyNames = map[string]string{
	"enter": "Enter", "return": "Enter", "tab": "Tab", "escape": "Escape", "esc": "Escape", "space": "Space",
	"spacebar": "Space", "backspace": "Backspace", "delete": "Delete", "del": "Delete", "insert": "Insert",
	"home": "Home", "end": "End", "pageup": "PageUp", "pagedown": "PageDown",
	"up": "ArrowUp", "arrowup": "ArrowUp", "uparrow": "ArrowUp",
	"down": "ArrowDown", "arrowdown": "ArrowDown", "downarrow": "ArrowDown",
	"left": "ArrowLeft", "arrowleft": "ArrowLeft", "leftarrow": "ArrowLeft",
	"right": "ArrowRight", "arrowright": "ArrowRight", "rightarrow": "ArrowRight",
}

var modifiers = map[string]string{
	"ctrl": "Control", "control": "Control", "shift": "Shift", "alt": "Alt", "option": "Alt",
	"cmd": "Meta", "command": "Meta", "meta": "Meta", "controlormeta": "ControlOrMeta",
}

// buttonLabels are the keys whose names, in quotes, more often label a button.
var buttonLabels = map[string]bool{
	"delete": true, "del": true, "insert": true, "home": true, "end": true, "return": true,
	"up": true, "down": true, "left": true, "right": true,
}

var (
	functionKey = lazily(`^f(?:[1-9]|1[0-2])$`)
	chord       = lazily(`(?i)^(ctrl|control|shift|alt|option|cmd|command|meta|controlormeta)[+-](.+)$`)
)

// key returns the browser's name for the key or chord that s names. Unless
// the step says "key", it must be a name that no button is likely to have.
func (s span) key(said bool) (string, bool) {
	text := s.source()
	if s.first().IsQuoted() {
		if text = s.first().Text; s.to-s.from > 1 || !said && buttonLabels[strings.ToLower(text)] {
			return "", false
		}
	}
	text, held := strings.ReplaceAll(text, " ", ""), ""
	for m := chord().FindStringSubmatch(text); m != nil; m = chord().FindStringSubmatch(text) {
		held, text = held+modifiers[strings.ToLower(m[1])]+"+", m[2]
	}
	lower := strings.ToLower(text)
	switch {
	case keyNames[lower] != "":
		return held + keyNames[lower], true
	case functionKey().MatchString(lower):
		return held + strings.ToUpper(text), true
	case modifiers[lower] != "" && said:
		return held + modifiers[lower], true
	case utf8.RuneCountInString(text) == 1 && held != "":
		return held + lower, true
	}
	return text, said && (utf8.RuneCountInString(text) == 1 || s.to-s.from == 1 && s.first().HasPlaceholder())
}
