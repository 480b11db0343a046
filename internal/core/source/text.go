// Package source reads text files as people save them, and reports problems
// at places in them.
package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that a spec or a settings file may hold.
const MaxSize = 16 << 20

// Normalize returns src as UTF-8 with no byte order mark and with \n for each
// line end. Without a mark that says UTF-16, bytes are left as they are.
func Normalize(src []byte) []byte {
	src, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), src) // bad UTF-16 gives U+FFFD, not an error
	if bytes.IndexByte(src, '\r') >= 0 {
		src = bytes.ReplaceAll(src, []byte("\r\r\n"), []byte("\n")) // converted to CRLF twice
		src = bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n"))
		src = bytes.ReplaceAll(src, []byte("\r"), []byte("\n"))
	}
	return src
}

// Hash identifies the text of a file, whatever its line ends, byte order mark
// and encoding.
func Hash(src []byte) string {
	sum := sha256.Sum256(Normalize(src))
	return hex.EncodeToString(sum[:8])
}
