package executor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

// BenchmarkBigTable times checks on 2,000 rows, beside Playwright's own search by role.
func BenchmarkBigTable(b *testing.B) {
	var html strings.Builder
	html.WriteString("<!doctype html><h1>Plants</h1><table><tr><th>Plant<th>Price<th>")
	for i := range 2000 {
		fmt.Fprintf(&html, "<tr><td><a href=#%d>Plant %[1]d</a><td>$%[1]d<td><button>Edit</button>", i)
	}
	page := browsertest.Page(b)
	if err := page.SetContent(html.String()); err != nil {
		b.Fatal(err)
	}
	b.Run("playwright", func(b *testing.B) {
		for b.Loop() {
			if n, err := page.Locator(`role=row[name=/^Plant 1500 /] >> role=button[name="Edit"]`).Count(); n != 1 {
				b.Fatal(n, err)
			}
		}
	})
	e := executor.New(page, executor.Options{Wait: patient})
	for _, c := range []struct{ name, op string }{
		{"button in a row", "op: check_visible, target: {role: button, name: Edit, in: {role: row, name: Plant 1500}}"},
		{"name alone", "op: check_visible, target: {name: Plant 1500}"},
		{"cell", "op: check_text, value: $1500, target: {column: Price, in: {role: row, name: Plant 1500}}"},
		{"count", "op: check_count, value: '2000', target: {role: row}"},
		{"page text", "op: check_text, match: shows, value: Plant 1500"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := e.Do(b.Context(), opOf(b, c.op)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
