package textmatch

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"html"
	"io"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestEntry bounds what is read of one file in an archive.
const longestEntry = 64 << 20

var (
	endOfPiece = regexp.MustCompile(`</(\w+:)?(p|si|c|tc|table-cell)>`) // a paragraph or a cell of an Office document
	tag        = regexp.MustCompile(`<[^>]*>`)
)

// OfFile returns the ways to read a file's text, and whether that is all that a person who opens it can read.
func OfFile(name string, content []byte) (readings []string, whole bool) {
	if archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content))); err == nil {
		return ofArchive(archive, !strings.EqualFold(path.Ext(name), ".zip"))
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // what is malformed is replaced
	readings = []string{string(decoded)}
	if strings.EqualFold(path.Ext(name), ".csv") {
		readings = append(readings, byCells(decoded)...)
	}
	return readings, !bytes.HasPrefix(decoded, []byte("%PDF-")) && !bytes.ContainsRune(decoded, 0)
}

// byCells reads a CSV file with its cells set apart, unless it is malformed.
func byCells(content []byte) []string {
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		return nil
	}
	var cells strings.Builder
	for _, row := range rows {
		cells.WriteString(strings.Join(row, "\t") + "\n")
	}
	return []string{cells.String()}
}

// ofArchive reads the files in a zip file, or the XML in a document that is stored as one.
func ofArchive(archive *zip.Reader, isDocument bool) (readings []string, whole bool) {
	readings, whole = []string{""}, true
	for _, file := range archive.File {
		if isDocument && path.Ext(file.Name) != ".xml" {
			continue
		}
		content, err := readEntry(file)
		whole = whole && err == nil && len(content) < longestEntry
		if isDocument {
			readings[0] += html.UnescapeString(tag.ReplaceAllString(endOfPiece.ReplaceAllString(string(content), "\n"), "")) + "\n"
			continue
		}
		readings[0] += file.Name + "\n"
		if path.Ext(file.Name) == ".zip" {
			whole = false
			continue
		}
		inner, all := OfFile(file.Name, content)
		readings, whole = append(readings, inner...), whole && all
	}
	return readings, whole && strings.TrimSpace(readings[0]) != ""
}

func readEntry(file *zip.File) ([]byte, error) {
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, longestEntry))
}
