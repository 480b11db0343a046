package dashboard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/app/dashboard/library"
)

func TestSaveNeverOverwritesAChangeOnDisk(t *testing.T) {
	const name = "tests/a b#1.spec.yaml"
	const address = " /api/specs/tests/a%20b%231.spec.yaml"
	r := newRig(t, map[string]string{name: "name: One\r\n"})
	save := func(text, version string, status int) library.File {
		t.Helper()
		body, err := json.Marshal(map[string]string{"text": text, "version": version})
		must(t, err)
		return parse[library.File](t, r.expect("PUT"+address, string(body), status).body)
	}
	opened := parse[library.File](t, r.expect("GET"+address, "", 200).body)
	saved := save("name: Two\n", opened.Version, 200)
	if opened.Text != "name: One\n" || r.read(name) != "name: Two\r\n" {
		t.Errorf("read %q and wrote %q: the file's line ends must stay", opened.Text, r.read(name))
	}

	r.write(name, "name: Theirs\n")
	save("name: Mine\n", saved.Version, 409)
	save("name: Mine\n", "", 409)
	r.expect("PUT"+address, `{}`, 400)
	if r.read(name) != "name: Theirs\n" {
		t.Errorf("the change on disk became %q", r.read(name))
	}

	must(t, os.Remove(filepath.Join(r.root, name)))
	save("name: Mine\n", saved.Version, 409)
	if save("name: Mine\n", "", 200); r.read(name) != "name: Mine\n" {
		t.Errorf("a new file holds %q", r.read(name))
	}
}

func TestCheckPlacesProblems(t *testing.T) {
	r := newRig(t, map[string]string{"tests/bad.spec.yaml": strings.Replace(plainSpec, "steps", "stepz", 1)})
	r.expect("GET /api/specs", "", 200, `"line":5,"column":5`, "stepz")
	r.expect("GET /api/code/tests/bad.spec.yaml", "", 409, "has errors")
	r.expect("POST /api/export/tests/bad.spec.yaml", "", 409, "has errors")
	body, err := json.Marshal(draft{Path: "tests/bad.spec.yaml", Text: plainSpec})
	must(t, err)
	r.expect("POST /api/check", string(body), 200, `"tests":1,"problems":[]`)
}
