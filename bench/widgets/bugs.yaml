# For each gallery, its bugs and the test that has to fail on each.
mui:
  notes-lost: Sends a form
  error-on-wrong-field: Asks for a name
  day-off-by-one: Takes a date
  select-stuck: Selects a size
  keeps-last-only: Selects several toppings
  wrong-country: Searches for a country
  switch-stuck: Turns a switch on
  slider-capped: Sets a slider
  toast-stays: Confirms and sees a toast
  tooltip-missing: Shows a tooltip
  accordion-stuck: Expands an accordion
  wrong-chip-removed: Removes a chip
  never-descends: Sorts a table
antd:
  email-unchecked: Refuses a bad email
  quantity-ignored: Saves a message and a quantity
  code-cut: Takes a code
  option-missing: Selects a pot
  multi-forgets: Selects several colours
  slider-short: Sets a slider
  switch-disabled: Turns a switch on
  publish-fails: Shows a message
  modal-stays: Uses a modal
  tag-stays: Closes a tag
  sorts-as-text: Sorts a table
  wrong-row: Confirms a removal
radix:
  email-optional: Asks for an email
  wrong-country: Selects a country
  checkbox-stuck: Ticks a box
  switch-springs-back: Turns a switch off
  slider-coarse: Sets a slider
  code-reversed: Takes a code
  progress-wrong: Reads a progress bar
  no-toast: Edits in a dialog
  cancel-closes-account: Cancels a confirmation
  never-collapses: Collapses an accordion
select2:
  choice-refused: Selects a pot
  search-empty: Searches a server
  two-at-most: Selects several colours
aggrid:
  wrong-amount: Reads a cell
  unsortable: Sorts
  search-dead: Searches
  edit-lost: Edits a cell
  row-missing: Scrolls far down
quill:
  publishes-nothing: Publishes a post
  draft-stays: Types into the editor
  bold-dead: Makes text bold
