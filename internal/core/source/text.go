// Package source reads text files as people save them, and reports problems
// at places in them.
package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxSize is the most bytes that a spec or a settings file may hold.
const MaxSize = 16 << 20

var utf8BOM = []byte("\ufeff")

// Normalize returns src as UTF-8 with no byte order mark and with \n for each
// line end. It takes UTF-8 and UTF-16, and leaves other bytes as they are.
// The result may share memory with src.
func Normalize(src []byte) []byte {
	if order := utf16Order(src); order != nil {
		src = fromUTF16(src, order)
	}
	for bytes.HasPrefix(src, utf8BOM) {
		src = src[len(utf8BOM):]
	}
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

// utf16Order returns the byte order of src if it is UTF-16: it has the mark,
// or starts with two ASCII characters of two bytes each.
func utf16Order(src []byte) binary.ByteOrder {
	switch {
	case len(src) < 2 || len(src)%2 != 0:
		return nil
	case src[0] == 0xff && src[1] == 0xfe:
		return binary.LittleEndian
	case src[0] == 0xfe && src[1] == 0xff:
		return binary.BigEndian
	case len(src) < 4:
		return nil
	case src[0] != 0 && src[1] == 0 && src[2] != 0 && src[3] == 0:
		return binary.LittleEndian
	case src[0] == 0 && src[1] != 0 && src[2] == 0 && src[3] != 0:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(src []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(src)/2)
	for i := range units {
		units[i] = order.Uint16(src[2*i:])
	}
	text := make([]byte, 0, len(units))
	for _, r := range utf16.Decode(units) {
		text = utf8.AppendRune(text, r)
	}
	return text
}
