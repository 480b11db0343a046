package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/bench/internal/measure"
)

// A scenario is a test's steps, each in English and in @playwright/test.
type scenario [][2]string

// shopScenarios have six steps. PLANT stands for a plant's name, and SLUG for that in an address.
var shopScenarios = []scenario{{
	{`Go to /plants`, `await page.goto('/plants');`},
	{`Fill "Search plants" with "SLUG"`, `await page.getByLabel('Search plants').fill('SLUG');`},
	{`Click the "Search" button`, `await page.getByRole('button', { name: 'Search' }).click();`},
	{`Verify "1 plant found" is visible`, `await expect(page.getByText('1 plant found')).toBeVisible();`},
	{`Click the "Add" button in the "PLANT" row`, `await page.getByRole('row', { name: 'PLANT' }).getByRole('button', { name: 'Add' }).click();`},
	{`The basket count is 1`, `await expect(page.getByTestId('basket-count')).toHaveText('1');`},
}, {
	{`Go to /plants/SLUG`, `await page.goto('/plants/SLUG');`},
	{`Fill "Quantity" with "2"`, `await page.getByLabel('Quantity').fill('2');`},
	{`Click the "Add to basket" button`, `await page.getByRole('button', { name: 'Add to basket' }).click();`},
	{`The basket count is 2`, `await expect(page.getByTestId('basket-count')).toHaveText('2');`},
	{`Click the "Basket" link`, `await page.getByRole('link', { name: 'Basket' }).click();`},
	{`I see "PLANT" in the table`, `await expect(page.getByRole('table')).toContainText('PLANT');`},
}, {
	{`Go to /login`, `await page.goto('/login');`},
	{`Fill "Username" with "ada"`, `await page.getByLabel('Username').fill('ada');`},
	{`Fill "Password" with "monstera-42"`, `await page.getByLabel('Password').fill('monstera-42');`},
	{`Click the "Log in" button`, `await page.getByRole('button', { name: 'Log in' }).click();`},
	{`Verify the URL contains "/account"`, `await expect(page).toHaveURL(/\/account/);`},
	{`I see "Welcome back, Ada"`, `await expect(page.getByText('Welcome back, Ada')).toBeVisible();`},
}}

var plants = []string{"Fern", "Monstera", "Cactus", "Aloe"}

// serveOrders serves a table of as many rows as the address says, each with a button.
func serveOrders(w http.ResponseWriter, r *http.Request) {
	rows, _ := strconv.Atoi(r.PathValue("rows"))
	var page strings.Builder
	page.WriteString(`<!doctype html><title>Orders</title><h1>Orders</h1><p role="status"></p>
<table><thead><tr><th>Order<th>Customer<th>Total<th>Status<th>Action</thead><tbody>`)
	for i := 1; i <= rows; i++ {
		fmt.Fprintf(&page, `<tr><td><a href="#%d">Order %[1]d</a><td>Customer %d<td>$%[1]d.50<td>Open<td><button>Ship</button>`, i, i%97)
	}
	page.WriteString(`</table><script>
document.querySelector("tbody").onclick = ({ target }) => {
  const { cells } = target.closest("tr");
  cells[3].textContent = "Shipped";
  document.querySelector("p").textContent = cells[0].textContent + " is on its way";
};</script>`)
	_, _ = w.Write([]byte(page.String()))
}

// inOneRow clicks in one of the rows of serveOrders, and makes two checks.
func inOneRow(rows int) []scenario {
	order := fmt.Sprint("Order ", rows*3/4)
	row := `page.getByRole('row', { name: '` + order + ` ' })`
	return []scenario{{
		{fmt.Sprint("Go to /orders-of/", rows), fmt.Sprintf(`await page.goto('/orders-of/%d');`, rows)},
		{`Click the "Ship" button in the "` + order + `" row`, `await ` + row + `.getByRole('button', { name: 'Ship' }).click();`},
		{`I see "` + order + ` is on its way"`, `await expect(page.getByText('` + order + ` is on its way')).toBeVisible();`},
		{`I see "Shipped" in the "` + order + `" row`, `await expect(` + row + `).toContainText('Shipped');`},
	}}
}

// longTest has about as many steps as asked for: it searches the shop again and again.
func longTest(steps int) []scenario {
	return []scenario{slices.Repeat(shopScenarios[0][:4], max(steps/4, 1))}
}

// A suite is some tests, which take the scenarios in turn.
type suite struct {
	name           string // also of its folder
	scenarios      []scenario
	tests, folders int
}

const testsPerFile = 3

// A dialect is how tests are written down.
type dialect struct {
	side                        int // of a scenario's steps
	head, open, step, close, as string
}

var (
	english = dialect{0, "name: Shop\ntests:\n", "  - name: Test %d\n    steps:\n", "      - %s\n", "", ".spec.yaml"}
	byHand  = dialect{1, "import { test, expect } from '@playwright/test';\n", "test('Test %d', async ({ page }) => {\n", "  %s\n", "});\n", ".spec.ts"}
)

// write writes s to the tests folder of project, in place of what was there.
func (d dialect) write(project string, s suite) error {
	err := os.RemoveAll(filepath.Join(project, "tests"))
	for file := 0; file*testsPerFile < s.tests && err == nil; file++ {
		err = d.writeFile(project, s, file, 0)
	}
	return err
}

// writeFile writes one file of s. Each edition has other plants, as after an edit.
func (d dialect) writeFile(project string, s suite, file, edition int) error {
	var src strings.Builder
	src.WriteString(d.head)
	for i := file * testsPerFile; i < min(s.tests, (file+1)*testsPerFile); i++ {
		plant := plants[(i+edition)%len(plants)]
		fmt.Fprintf(&src, d.open, i+edition)
		for _, step := range s.scenarios[i%len(s.scenarios)] {
			fmt.Fprintf(&src, d.step, strings.NewReplacer("PLANT", plant, "SLUG", strings.ToLower(plant)).Replace(step[d.side]))
		}
		src.WriteString(d.close)
	}
	folder := fmt.Sprint("part", file%max(s.folders, 1))
	return measure.WriteFile(filepath.Join(project, "tests", folder, fmt.Sprint("shop", file, d.as)), src.String())
}
