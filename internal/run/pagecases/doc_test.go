// Package pagecases holds only tests: small pages with steps and the verdict
// that a careful person gives, run as specs with no model. docs/verdicts.md
// states the rules, and testdata has a file of cases for each.
//
//	go test ./internal/run/pagecases -run 'Pages/whole_names/NAME' -v
//
// -args -cases FILE runs another file of the same format, and -args -browser
// firefox another browser.
package pagecases
