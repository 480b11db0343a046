name: select2
url: /select2
tests:
  - name: Selects a pot
    steps:
      - Select "Tin" from "Pot"
      - The "Pot" dropdown shows "Tin"
      - I see "Pot is now Tin"

  - name: Selects from a list with a search box
    steps:
      - Select "Guinea" from "Origin"
      - Verify "Guinea" is selected in "Origin"
      - I do not see "Guinea-Bissau"

  - name: Searches a server
    steps:
      - Select "Portugal" from "Destination"
      - I see "Destination is now Portugal"

  - name: Selects several colours
    steps:
      - Select "Red", "Green" and "Blue" from "Colours"
      - I see "Colours is now Red + Green + Blue"

  - name: Unselects a colour
    steps:
      - Unselect "Red" from "Colours"
      - Verify "Red" is not selected in "Colours"
      - I see "Colours is now unset"

  - name: Makes a keyword
    steps:
      - Type "hardy" into "Keywords" and press Enter
      - I see "Keywords is now hardy"

  - name: Opens a list by hand
    steps:
      - Click the "Origin" dropdown
      - Type "Den"
      - Press Enter
      - I see "Origin is now Denmark"
