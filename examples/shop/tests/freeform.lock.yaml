# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  freeform.spec.yaml:
    Lets the agent pick a tool:
      - step: Seed the basket with a pair of cactus plants
        means: tool seed_basket {"slug":"cactus","quantity":2}
        by: agent
        plan:
          - op: tool
            name: seed_basket
            value: '{"slug":"cactus","quantity":2}'
      - step: The "Subtotal" column of the "Cactus" row shows "$17.00"
        means: the cell in the column "Subtotal" in the "Cactus" row shows "$17.00"
        by: grammar
        plan:
          - op: check_text
            target:
              role: cell
              column: Subtotal
              in:
                role: row
                name: Cactus
              was: {tag: td, role: cell, row: Cactus, nearby: Cactus 2 Remove, path: main>table>tbody>tr>td, box: [585, 196, 214, 59]}
            match: shows
            value: $17.00
    Shops in its own words:
      - step: Bring up the details about delivery
        means: click the "Delivery details" button
        by: agent
        interpreted: true
        plan:
          - op: click
            target:
              role: button
              name: Delivery details
              was: {tag: button, role: button, name: Delivery details, class: quiet, nearby: '$12.00 Soft, arching fronds that love a steamy bathroom. 14 in stock Quantity', path: main>div>div>p>button, box: [656, 367, 176, 40]}
      - step: If a dialog is in the way, get rid of it
        means: click the "Close" button, if it is there
        by: agent
        plan:
          - op: click
            target:
              role: button
              name: Close
              was: {tag: button, role: button, name: Close, region: section Delivery, nearby: Delivery Standard delivery is free and takes 3 days. Express costs $5.00., path: main>dialog>form>button, box: [457, 396, 83, 40]}
            optional: true
      - step: Put this plant in my basket
        means: click the "Add to basket" button
        by: agent
        plan:
          - op: click
            target:
              role: button
              name: Add to basket
              was: {tag: button, role: button, name: Add to basket, region: form, nearby: Quantity, path: main>div>div>form>button, box: [822, 310, 160, 40]}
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
      - step: Take the fern out of the basket
        means: click the "Remove" button in the "Fern" row
        by: agent
        plan:
          - op: click
            target:
              role: button
              name: Remove
              in:
                role: row
                name: Fern
              was: {tag: button, role: button, name: Remove, class: quiet, row: Fern, region: form, nearby: Fern 1 $12.00, path: main>table>tbody>tr>td>form>button, box: [804, 206, 106, 40]}
      - step: The shop tells me that my basket is empty
        means: the page shows "Your basket is empty"
        by: agent
        interpreted: true
        plan:
          - op: check_text
            match: shows
            value: Your basket is empty
