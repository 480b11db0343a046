name: Radix
url: /radix
tests:
  - name: Asks for an email
    steps:
      - Click "Subscribe"
      - The "Email" field shows the error "Enter your email"

  - name: Selects a country
    steps:
      - Select "Spain" from "Country"
      - The "Country" dropdown shows "Spain"
      - I see "Ships to Spain"

  - name: Ticks a box
    steps:
      - Check "Accept terms"
      - The "Accept terms" checkbox is checked

  - name: Turns a switch off
    steps:
      - Turn off the "Dark mode" switch
      - The "Dark mode" switch is off

  - name: Picks a radio
    steps:
      - Select "Compact" from "Density"
      - I see "Density is compact"

  - name: Sets a slider
    steps:
      - Set the "Zoom" slider to 12
      - I see "Zoomed to 12"
      - The "Zoom" slider has the value "12"

  - name: Takes a code
    steps:
      - Fill "Verification code" with "4821"
      - I see "Code 4821"

  - name: Presses a toggle
    steps:
      - Click "Bold"
      - The "Bold" button is pressed

  - name: Reads a progress bar
    steps:
      - The "Upload" progress bar has the value "60"

  - name: Edits in a dialog
    steps:
      - Click "Edit profile"
      - Fill "Nickname" with "Ada"
      - Select "Editor" from "Role"
      - Click "Save changes"
      - The dialog is closed
      - The toast says "Profile saved"

  - name: Cancels a confirmation
    steps:
      - Click "Close account"
      - The dialog says "Are you sure?"
      - Click "Cancel"
      - I do not see "Account closed"

  - name: Ticks a menu item
    steps:
      - Click "Options"
      - Check "Show grid"
      - I see "Grid is showing"

  - name: Uses a submenu
    steps:
      - Click "Options"
      - Hover over "Share"
      - Click "By post"
      - I see "Shared by post"

  - name: Uses a context menu
    steps:
      - Right-click "Budget.xlsx"
      - Click "Pin"
      - I see "Pinned the file"

  - name: Fills a popover
    steps:
      - Click "Dimensions"
      - Fill "Width" with "250"
      - I see "250 wide"

  - name: Shows a tooltip
    steps:
      - Hover over "Sync"
      - The tooltip says "Last run at noon"

  - name: Shows a hover card
    steps:
      - Hover over "Our team"
      - I see "Twelve gardeners"

  - name: Changes tab
    steps:
      - Click the "Billing" tab
      - I see "No invoices"

  - name: Collapses an accordion
    steps:
      - Collapse "Is it free?"
      - I do not see "Yes, for ever"

  - name: Expands a section
    steps:
      - Expand the "Advanced" section
      - '"Advanced" is expanded'
      - I see "Proxy settings"
