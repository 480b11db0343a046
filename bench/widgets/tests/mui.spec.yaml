name: MUI
url: /mui
tests:
  - name: Sends a form
    steps:
      - Fill "Name" with "Ada"
      - Type "Leave at the door" into the "Notes" text area
      - Click "Send"
      - 'I see "Sent for Ada: Leave at the door"'

  - name: Asks for a name
    steps:
      - Click "Send"
      - The "Name" field shows the error "Name is required"
      - The "Name" field is invalid

  - name: Takes a date
    steps:
      - Fill "Delivery day" with "03/25/2031"
      - I see "Arrives 25 March 2031"

  - name: Selects a size
    steps:
      - Select "Large" from "Size"
      - The "Size" dropdown shows "Large"

  - name: Selects several toppings
    steps:
      - Select "Ham" and "Onion" from the "Toppings" dropdown
      - Verify "Ham" is selected in "Toppings"
      - Verify "Onion" is selected in "Toppings"
      - Verify "Olives" is not selected in "Toppings"
      - Click "Send"

  - name: Searches for a country
    steps:
      - Select "Guinea" from "Country"
      - The "Country" field has the value "Guinea"
      - I see "Ships to Guinea"
      - I do not see "Guinea-Bissau"

  - name: Types and picks a suggestion
    steps:
      - Type "Port" into "Country"
      - Click "Portugal"
      - I see "Ships to Portugal"

  - name: Adds a skill
    steps:
      - Select "Java" from "Skills"
      - Verify "Go" is selected in "Skills"
      - Verify "Java" is selected in "Skills"
      - Verify "JavaScript" is not selected in "Skills"

  - name: Makes a tag
    steps:
      - Type "rare" into "Tags" and press Enter
      - I see the "rare" chip
      - I see "1 tags"

  - name: Turns a switch on
    steps:
      - The "Alerts" switch is off
      - Turn on the "Alerts" switch
      - The "Alerts" switch is on

  - name: Ticks a box and a radio
    steps:
      - Check "Gift wrap"
      - Choose "Express"
      - The "Gift wrap" checkbox is checked
      - Verify "Express" is selected in "Shipping"

  - name: Sets a slider
    steps:
      - Set the "Volume" slider to 75
      - I see "Playing at 75"

  - name: Rates
    steps:
      - Click "4 Stars"
      - I see "Rated 4 of 5"

  - name: Presses a toggle button
    steps:
      - Click "Grid"
      - The "Grid" button is pressed
      - The "List" button is not pressed

  - name: Confirms and sees a toast
    steps:
      - Click "Delete project"
      - Click "Delete" in the dialog
      - The toast says "Project deleted"
      - Wait until the toast disappears

  - name: Uses a menu
    steps:
      - Click "Actions"
      - Click "Duplicate"
      - I see "Chose to duplicate"

  - name: Opens and closes a drawer
    steps:
      - Click "Filters"
      - Check "In stock only"
      - Press Escape
      - I no longer see "In stock only"

  - name: Shows a tooltip
    steps:
      - Hover over "Archive"
      - The tooltip says "Kept for 30 days"

  - name: Changes tab
    steps:
      - Click the "Reviews" tab
      - The "Reviews" tab is selected
      - I see "Nobody has reviewed it"
      - I do not see "A hardy plant"

  - name: Expands an accordion
    steps:
      - I do not see "Free within 14 days"
      - Expand "Returns"
      - I see "Free within 14 days"

  - name: Removes a chip
    steps:
      - Remove the "Indoor" chip
      - I do not see "Indoor"
      - I see "Shade"

  - name: Sorts a table
    steps:
      - Click the "Height" column header
      - The "Height" column is sorted ascending
      - Click the "Height" column header
      - The "Height" column is sorted descending
      - I see "Palm" before "Moss"

  - name: Turns a page
    steps:
      - Click "3"
      - I see "Showing page 3"
