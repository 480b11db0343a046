package yamlspec

import (
	"fmt"
	"strings"
	"testing"
)

func rowsFrom(t *testing.T, name, text string) (*Spec, string, Diagnostics) {
	t.Helper()
	spec, problems := parseWith(t, "a.spec.yaml", "tests:\n  - name: One\n    data: "+name+"\n    steps: ['I see \"{{name}} {{zip}}\"']\n",
		map[string]string{"tests/" + name: text})
	var rows []string
	for _, row := range spec.Tests[0].Data {
		rows = append(rows, fmt.Sprintf("%q%s", row.Values, row.Skip))
	}
	return spec, strings.Join(rows, " "), problems
}

func TestDataFilesAsPeopleSaveThem(t *testing.T) {
	const want = `map["name":"Lee, Zoë" "zip":"01234"] map["name":"Bob" "zip":"1.50"]`
	for _, file := range [][2]string{
		{"p.csv", "name,zip\n\"Lee, Zoë\",01234\nBob,1.50"},
		{"p.CSV", "\ufeff name ;zip\u00a0;;\r\n;;;\r\nLee, Zoë;01234;;\r\n\r\n Bob ; 1.50\r\n;;;\r\n"},
		{"p.csv", "sep=;\nname;zip\nLee, Zoë;=\"01234\"\nBob;1.50\n"},
		{"p.csv", "\n\"name\";\"zip\"\n\"Lee, Zoë\";\"01234\"\n\"Bob\";\"1.50\"\n"},
		{"p.csv", ",name,zip,skip,only\n, \"Lee, Zoë\", 01234,,\n,Bob,1.50,FALSE,no\n"},
		{"p.tsv", "name\tzip\rLee, Zoë\t01234\rBob\t1.50\r"},
		{"p.json", "[\n\t{\"name\": \"Lee, Zo\\u00eb\", \"zip\": \"01234\"},\n\t{\"name\": \"Bob\", \"zip\": 1.50}\n]"},
		{"p.json", `{"people": [{"name": "Lee, Zoë", "zip": "01234"}, {"name": "Bob", "zip": 1.50}]}`},
		{"p.jsonl", "{\"name\": \"Lee, Zoë\", \"zip\": \"01234\"}\n{\"name\": \"Bob\", \"zip\": 1.50}\n"},
		{"p.yaml", "- name: Lee, Zoë\n  zip: 01234\n- {name: Bob, zip: 1.50}\n"},
	} {
		spec, got, problems := rowsFrom(t, file[0], file[1])
		if got != want || len(problems) > 0 || spec.Sources["tests/"+file[0]] != Hash([]byte(file[1])) {
			t.Errorf("%q:\ngot %s\nsources %v\n%v", file[1], got, spec.Sources, problems)
		}
	}
	for text, want := range map[string]string{
		"name,zip\npot,\" a \"\"b\"\"\n - c #1\"\n": `map["name":"pot" "zip":" a \"b\"\n - c #1"]`,
		"NAME,zip,Skip\nAnn,1,ill\n":                `map["NAME":"Ann" "name":"Ann" "zip":"1"]ill`,
		"name,zip,skip\nAnn,,ill\n":                 `map["name":"Ann" "zip":""]ill`,
		"name,zip\n5\" pot,1\nAnn,2\n":              `map["name":"5\" pot" "zip":"1"] map["name":"Ann" "zip":"2"]`,
	} {
		if _, got, problems := rowsFrom(t, "p.csv", text); got != want || len(problems) > 0 {
			t.Errorf("%q:\ngot  %s\nwant %s\n%v", text, got, want, problems)
		}
	}
}

func TestDataFileErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"p.csv", "name,zip\nAnn,1\nLee, Bob,2\n", "p.csv:3:10: this row has more cells than line 1 has names (2)"},
		{"p.csv", "name,zip\nAnn\n", "p.csv:2:1: this row has cells for only 1 of the 2 columns"},
		{"p.csv", "People;\nname;zip\nAnn;1\n", "p.csv:2:6: this cell's column has no name on line 1: name it there or, if that line is a title"},
		{"p.csv", "People\n\nname;zip\nAnn;1\n", "if that line is a title"},
		{"p.csv", "name,zip\nAnn,\"1\nBob,2\n", "p.csv:2:1: a quoted cell of this row does not end"},
		{"p.csv", "name,zip\n5\" pot,\"1\nBob,2\n", "p.csv:2:1: a quoted cell of this row does not end"},
		{"p.csv", "name,zip\nAnn,1\nname,zip\n", "p.csv:3:1: this row repeats the names"},
		{"p.csv", "name,zip,zip\nAnn,1,2\n", `p.csv:1:10: duplicate key "zip"`},
		{"p.csv", "name,zip\nZo\xeb,1\n", "p.csv:2:3: byte 0xEB is not UTF-8"},
		{"p.csv", "names,zip\nAnn,1\n", "a.spec.yaml:4:21: unknown placeholder {{name}}; did you mean {{names}}?"},
		{"p.csv", "name,zip\nAnn,1\nTotal,\n", "p.csv:3:1: warning: this looks like a row of totals"},
		{"p.csv", "```csv\nname,zip\nAnn,1\n```", "p.csv:1:1: this is the fence"},
		{"p.csv", "who,zip\nAnn,1\n", "tests/p.csv has no such column (columns: who, zip)"},
		{"p.csv", "name,zip\n,\n", "a.spec.yaml:3:11: tests/p.csv has no rows"},
		{"p.json", "", "a.spec.yaml:3:11: tests/p.json has no rows"},
		{"p.json", "[\n {\"name\": \"Ann\", \"zip\": 1},\n {\"name\": \"Bob\"}]", `p.json:3:2: this row has no "zip"`},
		{"p.json", "[\n {\"name\": Ann}]", "p.json:2:11: this is not JSON"},
		{"p.json", `[{"name": "Ann"`, "this is not JSON: it ends before"},
		{"p.json", `["Ann"]`, "p.json:1:2: a row of data must be a mapping"},
		{"p.xlsx", "", "a.spec.yaml:3:11: data cannot come from a workbook"},
		{"people", "", "a.spec.yaml:3:11: data must be a list of rows, or the name of"},
		{"../../p.csv", "", "a.spec.yaml:3:11: a data file must be inside the project"},
		{"./p.csv", "", "a.spec.yaml:3:11: there is no data file tests/p.csv"},
	} {
		if _, _, problems := rowsFrom(t, c[0], c[1]); len(problems) != 1 || !strings.Contains(problems.Error(), c[2]) {
			t.Errorf("%s %q\ngot:  %v\nwant: %s", c[0], c[1], problems, c[2])
		}
	}
}
