# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  shopping.spec.yaml:
    Adds {{plant}} to the basket:
      - step: Click the "Add" button in the "{{plant}}" row
        means: click the "Add" button in the "{{plant}}" row
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Add
              in:
                role: row
                name: '{{plant}}'
              was: {tag: button, role: button, name: Add, row: '{{plant}}', region: form, nearby: '{{plant}} Shade $12.00', path: main>table>tbody>tr>td>form>button, box: [828, 256, 69, 40]}
      - step: The basket count is 1
        means: '"basket count" is "1"'
        by: grammar
        plan:
          - op: check_text
            target:
              name: basket count
              was: {tag: span, testid: basket-count, class: badge, region: navigation Main, nearby: Basket, path: header>nav>a>span, box: [1006, 26, 25, 18]}
            value: "1"
      - step: Click the "Basket" link
        means: click the "Basket" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Basket
              was: {tag: a, role: link, name: Basket, href: /basket, region: navigation Main, nearby: Plants Care Log in, path: header>nav>a, box: [939, 23, 92, 24]}
      - step: The "Subtotal" column of the "{{plant}}" row shows "{{price}}"
        means: the cell in the column "Subtotal" in the "{{plant}}" row shows "{{price}}"
        by: grammar
        plan:
          - op: check_text
            target:
              role: cell
              column: Subtotal
              in:
                role: row
                name: '{{plant}}'
              was: {tag: td, role: cell, row: '{{plant}}', nearby: '{{plant}} 1 Remove', path: main>table>tbody>tr>td, box: [566, 196, 222, 59]}
            match: shows
            value: '{{price}}'
    Asks before emptying the basket:
      - step: Click "Add" in the "Aloe" row
        means: click "Add" in the "Aloe" row
        by: grammar
        plan:
          - op: click
            target:
              name: Add
              in:
                role: row
                name: Aloe
              was: {tag: button, role: button, name: Add, row: Aloe, region: form, nearby: Aloe Full sun $9.75, path: main>table>tbody>tr>td>form>button, box: [828, 492, 69, 40]}
      - step: Click "Empty basket" and dismiss the dialog
        means: click "Empty basket"; dismiss dialog
        by: grammar
        plan:
          - op: click
            target:
              name: Empty basket
              was: {tag: button, role: button, name: Empty basket, class: quiet, region: form, nearby: Check out, path: main>div>form>button, box: [312, 329, 157, 40]}
          - op: dismiss_dialog
      - step: I see "Aloe" in the "Basket" table
        means: the "Basket" table shows "Aloe"
        by: grammar
        plan:
          - op: check_text
            target:
              role: table
              name: Basket
              was: {tag: table, role: table, name: Basket, nearby: 'Your basket Total: $9.75 Check out Empty basket', path: main>table, box: [176, 157, 928, 99]}
            match: shows
            value: Aloe
      - step: Click "Empty basket" and accept the dialog
        means: click "Empty basket"; accept dialog
        by: grammar
        plan:
          - op: click
            target:
              name: Empty basket
              was: {tag: button, role: button, name: Empty basket, class: quiet, region: form, nearby: Check out, path: main>div>form>button, box: [312, 329, 157, 40]}
          - op: accept_dialog
    Cannot buy what is sold out:
      - step: The "Sold out" button in the "Orchid" row is disabled
        means: the "Sold out" button in the "Orchid" row is disabled
        by: grammar
        plan:
          - op: check_state
            target:
              role: button
              name: Sold out
              in:
                role: row
                name: Orchid
              was: {tag: button, role: button, name: Sold out, row: Orchid, region: form, nearby: Orchid Bright $27.00, path: main>table>tbody>tr>td>form>button, box: [828, 551, 109, 40]}
            name: disabled
    Explains delivery:
      - step: Click the "Monstera" link
        means: click the "Monstera" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Monstera
              was: {tag: a, role: link, name: Monstera, href: /plants/monstera, nearby: Bright $34.50 Add, path: main>table>tbody>tr>td>a, box: [193, 325, 75, 19]}
      - step: Click "Delivery details"
        means: click "Delivery details"
        by: grammar
        plan:
          - op: click
            target:
              name: Delivery details
              was: {tag: button, role: button, name: Delivery details, class: quiet, nearby: '$34.50 Big split leaves, and a new one every month. 6 in stock Quantity Add to', path: main>div>div>p>button, box: [656, 367, 176, 40]}
      - step: The dialog says "Standard delivery is free"
        means: the dialog shows "Standard delivery is free"
        by: grammar
        plan:
          - op: check_text
            target:
              role: dialog
              was: {tag: dialog, role: dialog, name: Delivery, id: delivery, nearby: 'Monstera $34.50 Big split leaves, and a new one every month. 6 in stock', path: main>dialog, box: [432, 258, 416, 203]}
            match: shows
            value: Standard delivery is free
      - step: Click "Close" in the dialog
        means: click "Close" in the dialog
        by: grammar
        plan:
          - op: click
            target:
              name: Close
              in:
                role: dialog
              was: {tag: button, role: button, name: Close, region: section Delivery, nearby: Delivery Standard delivery is free and takes 3 days. Express costs $5.00., path: main>dialog>form>button, box: [457, 396, 83, 40]}
    Searches for a plant:
      - step: Type "fern" into the search box and press Enter
        means: fill the "search" field with "fern"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: search
              was: {tag: input, role: searchbox, name: Search plants, field: q, type: search, placeholder: Search plants, region: search, nearby: Search, path: header>form>input, box: [423, 14, 176, 40]}
            value: fern
          - op: press
            value: Enter
      - step: The heading is "Search results"
        means: the heading is "Search results"
        by: grammar
        plan:
          - op: check_text
            target:
              role: heading
              was: {tag: h1, role: heading, nearby: 1 plant found for "fern" Name Light Price Buy Fern Shade $12.00 Add, path: main>h1, box: [176, 102, 928, 43]}
            value: Search results
      - step: I see "Fern" in the table
        means: the table shows "Fern"
        by: grammar
        plan:
          - op: check_text
            target:
              role: table
              was: {tag: table, role: table, name: Plants, nearby: Search results 1 plant found for "fern", path: main>table, box: [176, 207, 928, 99]}
            match: shows
            value: Fern
