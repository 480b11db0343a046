package codegen

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// FileSuffix ends the name of every generated file. Coming last, "_gen" keeps
// a name such as login_ios from being read as a build constraint.
const FileSuffix = "_gen_test.go"

// maxName bounds one element of an output's path, in bytes.
const maxName = 80

// A Place is where the tests of one spec go.
type Place struct {
	Output string // the Go file, from the output folder, with forward slashes
	Func   string // its TestXxx
}

// Places gives each spec file a Place of its own, which `go test ./...` finds
// whatever the file and its folders are called, even on a file system that
// ignores case. files and testsDir are paths from the project's root with
// forward slashes. The order of files does not matter.
func Places(files []string, testsDir string) map[string]Place {
	type claim struct {
		file, dir, stem, fn string
		rank                int // lower ranks get the plain name
	}
	claims := make([]claim, 0, len(files))
	spelling := map[string]string{}
	for _, file := range slices.Sorted(slices.Values(files)) {
		rel, inTests := strings.CutPrefix(file, testsDir+"/")
		dir, base := path.Split(rel)
		name := trimExtension(base)
		c := claim{file: file, dir: outputDir(dir, spelling), stem: slug(name), fn: testFunc(name)}
		for _, demoted := range []bool{!inTests, c.dir != dir || c.stem != name, !strings.HasSuffix(base, ".spec.yaml")} {
			if c.rank *= 2; demoted {
				c.rank++
			}
		}
		claims = append(claims, c)
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return a.rank - b.rank })

	places := make(map[string]Place, len(claims))
	taken := make(map[string]bool, 2*len(claims))
	for _, c := range claims {
		for taken[strings.ToLower(c.dir+c.stem)] {
			c.stem += "_" + shortHash(c.file)
		}
		for taken[c.dir+" "+c.fn] {
			c.fn += "_" + shortHash(c.file)
		}
		taken[strings.ToLower(c.dir+c.stem)], taken[c.dir+" "+c.fn] = true, true
		places[c.file] = Place{Output: c.dir + c.stem + FileSuffix, Func: c.fn}
	}
	return places
}

func trimExtension(base string) string {
	return strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".spec")
}

// unusableDir matches the folders that `./...` skips or an import path may not hold.
var unusableDir = regexp.MustCompile(`^(?i:testdata|vendor|con|prn|aux|nul|com\d|lpt\d)$`)

// outputDir maps dir, which is empty or ends in a slash, to a folder that Go
// accepts. Folders that differ only in case take the first one's spelling.
func outputDir(dir string, spelling map[string]string) string {
	out := ""
	for element := range strings.FieldsFuncSeq(dir, func(r rune) bool { return r == '/' }) {
		if element = slug(element); unusableDir.MatchString(element) {
			element += "_specs"
		}
		key := strings.ToLower(out + element)
		if spelling[key] == "" {
			spelling[key] = out + element + "/"
		}
		out = spelling[key]
	}
	return out
}

// slug returns name in ASCII letters, digits, hyphens and underscores. Where
// that loses letters, a hash of name keeps different names apart.
func slug(name string) string {
	var out []byte
	lossy := false
	for _, r := range norm.NFD.String(name) {
		switch {
		case r == '-' || r == '_' || r < utf8.RuneSelf && isAlphanumeric(r):
			out = append(out, byte(r))
		case unicode.Is(unicode.Mn, r):
		default:
			lossy = lossy || r >= utf8.RuneSelf
			if len(out) > 0 && out[len(out)-1] != '_' {
				out = append(out, '_')
			}
		}
	}
	short := strings.Trim(string(out[:min(len(out), maxName)]), "_-")
	if short == "" {
		short, lossy = "spec", true
	}
	if lossy || len(out) > maxName {
		return short + "_" + shortHash(norm.NFC.String(name))
	}
	return short
}

// testFunc returns the name of the test function for a spec file called name.
func testFunc(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(norm.NFC.String(name), func(r rune) bool { return !isAlphanumeric(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		out.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	words := out.String()
	switch first, _ := utf8.DecodeRuneInString(words); {
	case words == "" || words == "Main":
		return "Test" + words + "Spec"
	case unicode.IsLower(first): // a letter with no capital, such as ß
		return "Test_" + words
	}
	return "Test" + words
}

// packageName returns the package clause's name for a folder of tests. The
// _test suffix makes a keyword such as "select" a valid one.
func packageName(dir string) string {
	name := strings.ToLower(strings.ReplaceAll(slug(path.Base(dir)), "-", "_"))
	if unicode.IsDigit(rune(name[0])) {
		name = "specs" + name
	}
	return name + "_test"
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:3])
}
