package grammar

import (
	"testing"

	"github.com/openqa-go/openqa/internal/english/wording"
)

// traps are the wordings that lead a careless grammar to a false pass or a
// wrong action. Where the page decides, browser_test.go has the other half.
var traps = map[string]map[string]string{
	"negating a description": {
		`No warning message is shown`:         refused,
		`I should not see the seasonal offer`: refused,
		`I do not see Wilted`:                 refused,
		`The offer dialog is not visible`:     refused,
		`There are no Delete buttons`:         refused,
		`No dialog is shown`:                  `the number of matches for the dialog is 0`,
	},
	"absence in a missing scope": {
		`I do not see "Wilted" in the "Care" panel`: `the "Care" section does not show "Wilted"`,
		`"Water" is not disabled`:                   `"Water" is not disabled`,
	},
	"substrings": {
		`The status reads "Paid"`: `"status" is "Paid"`,
		`The total equals "$4"`:   `"total" is "$4"`,
		`I see "Paid"`:            `the page shows "Paid"`,
	},
	"dropped subject or scope": {
		`The basket badge shows "3"`:           `"basket badge" shows "3"`,
		`"Fern" is visible in the Sold column`: `"Fern" in the element in the column "Sold" is visible`,
		`"Fern" is shown in red`:               `"Fern" is shown red`,
		`"Fern" is shown in bold text`:         refused,
		`"Fern" is shown at the top`:           refused,
	},
	"wrong source of text": {
		`"Fern" is in the list`:            `the list shows "Fern"`,
		`The Species field contains "Fer"`: `the value of the "Species" field contains "Fer"`,
	},
	"negation placement": {
		`I should see "No plants yet"`:  `the page shows "No plants yet"`,
		`"Fern" isn't visible`:          `the page does not show "Fern"`,
		`I no longer see "Fern"`:        `the page does not show "Fern"`,
		`I cannot see "Fern"`:           `the page does not show "Fern"`,
		`Expect "Fern" not to be shown`: `the page does not show "Fern"`,
		`"Fern" is not hidden`:          `the page shows "Fern"`,
		`"Fern" is never shown`:         refused,
		`I see "Fern" without "Moss"`:   refused,
		`None of the rows shows "Fern"`: `for every row, the row does not show "Fern"`,
	},
	"quantifiers": {
		`Only "Fern" is listed`:         refused,
		`I see only "Fern"`:             refused,
		`All rows contain "Paid"`:       `for every row, the row contains "Paid"`,
		`Each row has a "Water" button`: `for every row, the "Water" button in the row is visible`,
		`The table has at least 2 rows`: `the number of matches for the row in the table is at least 2`,
	},
	"before and after": {
		`"Fern" is still visible`:         `the page shows "Fern"`,
		`The badge remains "3"`:           `"badge" is "3"`,
		`The badge changes to "3"`:        refused,
		`The total decreases to 4`:        refused,
		`The total is the same as before`: `"total" has stayed the same since the last action`,
	},
	"counts of domain nouns": {
		`3 thirsty plants are shown`: refused,
		`4 plants are listed`:        refused,
		`I see 2 active items`:       refused,
		`I see 3 overdue rows`:       refused,
	},
	"URL": {
		`The URL contains "/"`:             refused,
		`I should be on "/pots"`:           `the URL is "/pots"`,
		`The URL matches "/pots"`:          `the URL is "/pots"`,
		`I should be on the pots page`:     refused,
		`I am redirected to "Pots"`:        refused,
		`I should be on the "Pots" page`:   refused,
		`I should not be on "/login"`:      `the URL is not "/login"`,
		`Click "Go" and I am on "/basket"`: `click "Go"; the URL is "/basket"`,
	},
	"title": {
		`The page title is "Pots"`:         `the title is "Pots"`,
		`The page title "Pots" is visible`: refused,
		`The page heading is "Pots"`:       `the element matching "h1" is "Pots"`,
	},
	"lists": {
		`"Fern" and "Moss" are visible`:              `the page shows "Fern"; the page shows "Moss"`,
		`"Fern" and "Moss" are not visible`:          refused,
		`Verify "Fern" and "Moss" are not visible`:   refused,
		`I do not see "Fern" and "Moss"`:             refused,
		`Wait for "Fern" and "Moss" to disappear`:    refused,
		`I see "Fern" and "Moss" are disabled`:       refused,
		`Neither "Fern" nor "Moss" is visible`:       `the page does not show "Fern"; the page does not show "Moss"`,
		`"Fern" appears before "Moss"`:               `"Fern", "Moss" are in this order`,
		`"Fern" is listed after "Moss" in the table`: `"Moss", "Fern" are in this order in the table`,
	},
	"questions and extraction": {
		`What is the cheapest pot?`: refused,
		`What is "Fern"?`:           refused,
		`Get the text of "Total"`:   refused,
		`How many rows are there?`:  refused,
	},
	"check": {
		`Check "Gift wrap"`:             `tick "Gift wrap"`,
		`Check "Gift wrap" is selected`: `"Gift wrap" is selected`,
		`Check gallery opens properly`:  refused,
		`Check details of the order`:    refused,
		`Check the total`:               refused,
		`Check the "Total" field`:       refused,
		`Check out`:                     refused,
	},
	"press": {
		`Press Delete`:           `press Delete`,
		`Press "Delete"`:         `click the "Delete" button`,
		`Press "Home"`:           `click the "Home" button`,
		`Press the "Delete" key`: `press Delete`,
		`Press the "K" key`:      `press K`,
		`Press Save`:             `click the "Save" button`,
	},
	"confirm and ensure": {
		`Confirm removal`:                refused,
		`Confirm "Removal"`:              refused,
		`Confirm the shelf is bare`:      refused,
		`Confirm that "Bare" is shown`:   `the page shows "Bare"`,
		`Ensure "Gift wrap" is selected`: `"Gift wrap" is selected`,
	},
	"select, open and clear": {
		`Select the "Gift wrap" checkbox`: `tick the "Gift wrap" checkbox`,
		`Select the "Care" tab`:           `click the "Care" tab`,
		`Open "/pots"`:                    `go to /pots`,
		`Open "Pots"`:                     refused,
		`Clear completed`:                 refused,
		`Click Clear completed`:           `click "Clear completed"`,
	},
	"verb look-alikes": {
		`Search box is empty`:             `the "search" field is empty`,
		`Filter chips are shown`:          refused,
		`Choose Photo page has no images`: refused,
		`Upload button is disabled`:       `the "Upload" button is disabled`,
		`Select All checkbox is checked`:  `the "Select All" checkbox is checked`,
	},
	"value and field order": {
		`Fill "A" with "B"`:        `fill "A" with "B"`,
		`Type "A" into "B"`:        `fill "B" with "A"`,
		`Select "Clay" as the pot`: `select "Clay" in "pot"`,
		`Select "Pot" to "Clay"`:   `select "Clay" in "Pot"`,
		`Add " tall" to the box`:   `type " tall" into the field`,
		`Add "Fern" to the basket`: refused,
	},
	"described values": {
		`Enter a valid postcode`:            refused,
		`Type the new nickname`:             refused,
		`Pick a day next week`:              refused,
		`Enter Last Town`:                   refused,
		`Enter Last Town in the City field`: refused,
		`Fill Nickname with nickname`:       refused,
		`Fill "Nickname" with ""`:           `fill "Nickname" with ""`,
	},
	"splitting": {
		`Type "a and b, then c" in "Notes"`: `fill "Notes" with "a and b, then c"`,
		`Click Pots and Planters`:           `click "Pots and Planters"`,
		`Click Save and click Close`:        `click "Save"; click "Close"`,
		`Click Save and Press Enter`:        `click "Save"; press Enter`,
		`Type "a" in Row and "b" in Shelf`:  `fill "Row" with "a"; fill "Shelf" with "b"`,
		`Click "A" and "B" in the dialog`:   refused,
		`Click "Save" and tidy up`:          refused,
	},
	"tails": {
		`Click Next to continue`:               `click "Next"`,
		`Click Back to Shop`:                   `click "Back to Shop"`,
		`Click Next 3 times`:                   `click "Next"; click "Next"; click "Next"`,
		`Click Next until "End" is shown`:      `repeat (click "Next") until the page shows "End"`,
		`Click Water for Fern`:                 `click "Water" next to "Fern"`,
		`Click Close without saving`:           refused,
		`Click "Delete", accepting the dialog`: `click "Delete"; accept dialog`,
		`Click "Care" in a new tab`:            refused,
		`Click "Save" to verify the form`:      refused,
	},
	"conditionals": {
		`Click "Accept" if present`:                   `click "Accept", if it is there`,
		`(Optional) Click "Accept"`:                   `click "Accept", if it is there`,
		`Click Accept if present`:                     refused,
		`If the "Accept" button is visible, click it`: `go on only if the "Accept" button is visible; click the "Accept" button`,
		`If "Sale" is visible, verify "50%" is shown`: refused,
		`Click "Save", if nothing happens retry`:      refused,
		`Check if "Fern" is visible`:                  `the page shows "Fern"`,
		`Try to click "Save"`:                         refused,
	},
	"alternatives and asides": {
		`Click the Join or Register button/link`: refused,
		`Click "Join" or "Register"`:             refused,
		`Click the Join button/link`:             refused,
		`I see a plant (e.g. "Fern")`:            refused,
	},
	"pronouns and ordinals": {
		`Click it`:                       refused,
		`It shows "Fern"`:                refused,
		`Click the same button`:          refused,
		`Click the second seedling`:      refused,
		`Hover over "Fern" and click it`: `hover "Fern"; click "Fern"`,
		`Fill First Name with "Ada"`:     `fill "First Name" with "Ada"`,
		`Click the Last watered header`:  `click the "Last watered" heading`,
		`Clear the "Last watered" field`: `fill the "Last watered" field with ""`,
	},
	"quotes": {
		`Click 'Ada's fern'`:        `click "Ada's fern"`,
		`Click Ada's fern`:          `click "Ada's fern"`,
		`I see "Say \"hi\""`:        `the page shows "Say "hi""`,
		`I see "#ferns"`:            `the page shows "#ferns"`,
		`I do not see "#ferns"`:     `"#ferns" is not visible; the page does not show "#ferns"`,
		`I see "table.csv"`:         `the page shows "table.csv"`,
		"Click `a[href=\"/pots\"]`": `click the element matching "a[href="/pots"]"`,
	},
	"dangling data": {
		`I fill in the following:`: refused,
		`The table shows "Fern":`:  refused,
		`Click "Save":`:            refused,
	},
	"waits": {
		`Wait for the gallery to load`:  refused,
		`Wait 5 seconds for "Done"`:     refused,
		`Wait until "Watering" is gone`: `the page does not show "Watering"`,
	},
}

func TestTraps(t *testing.T) {
	for name, cases := range traps {
		t.Run(name, func(t *testing.T) {
			for step, want := range cases {
				if got := english(step, wording.Undeclared); got != want {
					t.Errorf("%s\n got %s\nwant %s", step, got, want)
				}
			}
		})
	}
}
