package textmatch_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

func zipOf(t *testing.T, name, content string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	file, err := archive.Create(name)
	if err == nil {
		_, err = file.Write([]byte(content))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOfFile(t *testing.T) {
	for _, c := range []struct {
		name, content, want string
		whole               bool
	}{
		{"a.csv", "\uFEFFFern,4,250\r\n", "Fern\t4\t250", true},
		{"a.txt", "\xff\xfeF\x00e\x00r\x00n\x00", "Fern", true},
		{"a.docx", zipOf(t, "word/document.xml", "<w:p><w:t>Fe</w:t><w:t>rn &amp; moss</w:t></w:p><w:p>Oak</w:p>"), "Fern & moss\nOak", true},
		{"a.zip", zipOf(t, "a.csv", "Fern,4"), "Fern\t4", true},
		{"a.zip", zipOf(t, "a.pdf", "%PDF-1.4"), "a.pdf", false},
		{"a.png", "\x89PNG\x00", "PNG", false},
	} {
		readings, whole := textmatch.OfFile(c.name, []byte(c.content))
		if !strings.Contains(strings.Join(readings, "|"), c.want) || whole != c.whole {
			t.Errorf("%s: %q, %t; want %q, %t", c.name, readings, whole, c.want, c.whole)
		}
	}
}
