name: ag-grid
url: /aggrid
tests:
  - name: Reads a cell
    steps:
      - The "Amount" column of the "Order 3" row is "84"

  - name: Sorts
    steps:
      - Click the "Amount" column header
      - The "Amount" column is sorted ascending
      - The first row contains "Order 1"

  - name: Searches
    steps:
      - Type "Order 299" into "Search orders"
      - The table has 1 row

  - name: Picks a row
    steps:
      - Check the checkbox in the "Order 2" row
      - I see "Picked Order 2"

  - name: Edits a cell
    steps:
      - Double-click the "Amount" cell in the "Order 2" row
      - Type "99"
      - Press Enter
      - I see "Order 2 now costs 99"

  - name: Scrolls far down
    steps:
      - Scroll to "Order 250"
      - The "Plant" column of the "Order 250" row is "Aloe"

  - name: Scrolls to the end
    steps:
      - Scroll to the bottom of the table
      - I see "Order 300"
