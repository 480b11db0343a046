name: Ant Design
url: /antd
tests:
  - name: Refuses a bad email
    steps:
      - Fill "Email" with "ada"
      - Click "Save"
      - The "Email" field shows the error "That is not an email address"

  - name: Saves a message and a quantity
    steps:
      - Fill "Message" with "Happy birthday"
      - Set "Quantity" to 4
      - Click "Save"
      - I see "Saved message as Happy birthday"
      - I see "Saved quantity as 4"

  - name: Takes a code
    steps:
      - Type "4938" into "Code"
      - Click "Save"
      - I see "Saved code as 4938"

  - name: Selects a pot
    steps:
      - Select "Glass" from "Pot"
      - The "Pot" dropdown shows "Glass"
      - Click "Save"
      - I see "Saved pot as Glass"

  - name: Selects far down a list
    steps:
      - Select "Floor 60" from "Floor"
      - Click "Save"
      - I see "Saved floor as Floor 60"

  - name: Searches a server
    steps:
      - Select "Norway" from "Country"
      - Click "Save"
      - I see "Saved country as Norway"

  - name: Selects several colours
    steps:
      - Select "Red" and "Blue" from "Colours"
      - Verify "Red" is selected in "Colours"
      - Verify "Green" is not selected in "Colours"
      - Click "Save"
      - I see "Saved colours as Red + Blue"

  - name: Makes a label
    steps:
      - Type "gift" into "Labels" and press Enter
      - Click "Save"
      - I see "Saved labels as gift"

  - name: Completes a town
    steps:
      - Type "Li" into "Town"
      - Select "Lima"
      - The "Town" field has the value "Lima"

  - name: Walks a cascade
    steps:
      - Click the "Shelf" dropdown
      - Click "North"
      - Click "Top"
      - Click "Save"
      - I see "Saved shelf as North + Top"

  - name: Takes a date
    steps:
      - Fill "Day" with "2031-03-25"
      - Click "Save"
      - I see "Saved day as 25 March 2031"

  - name: Takes a time
    steps:
      - Fill "Hour" with "18:05" and press Enter
      - Click "Save"
      - I see "18:05"

  - name: Sets a slider
    steps:
      - Set the "Light" slider to 65
      - Click "Save"
      - I see "Saved light as 65"

  - name: Turns a switch on
    steps:
      - Turn on "Reminders"
      - The "Reminders" switch is on

  - name: Picks a radio and ticks a box
    steps:
      - Select "Courier" from "Delivery"
      - Check "I agree"
      - Click "Save"
      - I see "Saved delivery as Courier"
      - I see "Saved terms as true"

  - name: Shows a message
    steps:
      - Click "Publish"
      - The toast says "Published"

  - name: Shows a notification
    steps:
      - Click "Export"
      - The notification contains "Export ready"

  - name: Uses a modal
    steps:
      - Click "Rename"
      - Fill "New name" with "Spring"
      - Click "OK"
      - The dialog is closed
      - I see "Now called Spring"

  - name: Opens a menu by hovering
    steps:
      - Hover over "More"
      - Click "Make a copy"
      - I see "Copied the list"

  - name: Shows a tooltip
    steps:
      - Hover over "Public"
      - I see "Seen by everyone"

  - name: Picks a segment
    steps:
      - Select "Weekly"
      - I see "Watering is weekly"

  - name: Closes a tag
    steps:
      - Remove the "Urgent" tag
      - I do not see "Urgent"

  - name: Uploads a file
    steps:
      - Upload "leaf.txt" to "Drop a photo here"
      - I see "leaf.txt"

  - name: Changes tab and expands a panel
    steps:
      - Click the "History" tab
      - I see "Repotted in May"
      - Expand "Warranty"
      - I see "Two years"

  - name: Expands a tree
    steps:
      - Expand "Garden"
      - I see "Pond"

  - name: Sorts a table
    steps:
      - Click "Height"
      - The "Height" column is sorted ascending
      - Verify "Moss", "Aloe", "Fern" and "Palm" appear in this order

  - name: Picks a row
    steps:
      - Check the checkbox in the "Aloe" row
      - I see "Picked Aloe"

  - name: Confirms a removal
    steps:
      - Click "Remove" in the "Palm" row
      - Click "OK"
      - I see "Removed Palm"
