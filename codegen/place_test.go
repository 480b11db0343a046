package codegen

import (
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/mod/module"
	"pgregory.net/rapid"
)

func TestPlaces(t *testing.T) {
	want := map[string]Place{
		"tests/a/b.spec.yaml":            {"a/b_gen_test.go", "TestB"},
		"tests/a/b.spec.yml":             {"a/b_" + shortHash("tests/a/b.spec.yml") + "_gen_test.go", "TestB_" + shortHash("tests/a/b.spec.yml")},
		"e2e/sign-in.feature":            {"e2e/sign-in_gen_test.go", "TestSignIn"},
		"tests/login.ios.spec.yaml":      {"login_ios_gen_test.go", "TestLoginIos"},
		"tests/_draft.spec.yaml":         {"draft_gen_test.go", "TestDraft"},
		"tests/main.spec.yaml":           {"main_gen_test.go", "TestMainSpec"},
		"tests/testdata/404.spec.yaml":   {"testdata_specs/404_gen_test.go", "Test404"},
		"tests/My Pages/café.spec.yaml":  {"My_Pages/cafe_gen_test.go", "TestCafé"},
		"tests/购物.spec.yaml":             {"spec_" + shortHash("购物") + "_gen_test.go", "Test购物"},
		"tests/.hidden/aux/ßa.spec.yaml": {"hidden/aux_specs/a_" + shortHash("ßa") + "_gen_test.go", "Test_ßa"},
	}
	for file, got := range Places(slices.Collect(maps.Keys(want)), "tests") {
		if got != want[file] {
			t.Errorf("%s: got %v, want %v", file, got, want[file])
		}
	}
}

func TestAnyNamesGetPlacesOfTheirOwn(t *testing.T) {
	name := rapid.OneOf(
		rapid.StringMatching(`[^/]{1,3}[^./]`),
		rapid.StringMatching(`[aA][-_ .]?[bB]`),
		rapid.SampledFrom([]string{"tests", "vendor", "_x", ".x", "CON", "select", "main", "1", "x_windows", strings.Repeat("long", 60)}),
	)
	file := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(name, 1, 3).Draw(t, "path"), "/") + rapid.SampledFrom([]string{".spec.yaml", ".spec.yml", ".feature"}).Draw(t, "suffix")
	})
	rapid.Check(t, func(t *rapid.T) {
		files := rapid.SliceOfNDistinct(file, 1, 30, rapid.ID).Draw(t, "files")
		places := Places(files, "tests")
		if slices.Reverse(files); !maps.Equal(places, Places(files, "tests")) {
			t.Fatal("the order matters")
		}
		seen := map[string]bool{}
		for file, place := range places {
			dir := path.Dir("generated/" + place.Output)
			if err := module.CheckImportPath("example.test/" + dir); err != nil {
				t.Fatalf("%q: %v", file, err)
			}
			for element := range strings.SplitSeq(place.Output, "/") {
				if strings.ContainsAny(element[:1], "._-") || element == "testdata" || element == "vendor" || len(element) > 255 {
					t.Fatalf("%q: go test would skip %s", file, place.Output)
				}
			}
			if !token.IsIdentifier(place.Func) || unicode.IsLower([]rune(place.Func)[4]) || !token.IsIdentifier(packageName(dir)) {
				t.Fatalf("%q: bad names %s, %s", file, place.Func, packageName(dir))
			}
			for _, claim := range []string{strings.ToLower(place.Output), strings.ToLower(dir) + " " + place.Func} {
				if seen[claim] {
					t.Fatalf("%s is used twice", claim)
				}
				seen[claim] = true
			}
		}
	})
}
