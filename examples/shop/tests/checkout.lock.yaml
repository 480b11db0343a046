# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  checkout.spec.yaml:
    Places an order:
      - step: Fill "Full name" with "Ada Lovelace"
        means: fill "Full name" with "Ada Lovelace"
        by: grammar
        plan:
          - op: fill
            target:
              name: Full name
              was: {tag: input, role: textbox, name: Full name, field: name, region: form Checkout, nearby: Full name, path: main>form>label>input, box: [201, 210, 430, 40]}
            value: Ada Lovelace
      - step: Fill "Email" with "{{unique}}@example.test"
        means: fill "Email" with "{{unique}}@example.test"
        by: grammar
        plan:
          - op: fill
            target:
              name: Email
              was: {tag: input, role: textbox, name: Email, field: email, type: email, region: form Checkout, nearby: Email, path: main>form>label>input, box: [201, 293, 430, 40]}
            value: '{{unique}}@example.test'
      - step: Fill "Address" with "1 Garden Row"
        means: fill "Address" with "1 Garden Row"
        by: grammar
        plan:
          - op: fill
            target:
              name: Address
              was: {tag: input, role: textbox, name: Address, field: address, region: form Checkout, nearby: Address, path: main>form>label>input, box: [201, 377, 430, 40]}
            value: 1 Garden Row
      - step: Select "Germany" from "Country"
        means: select "Germany" in "Country"
        by: grammar
        plan:
          - op: select
            target:
              name: Country
              was: {tag: select, role: combobox, name: Country, id: country, field: country, region: form Checkout, nearby: Country, path: main>form>div>select, box: [201, 460, 430, 37]}
            values: [Germany]
      - step: Choose "Express" and check "Gift wrap"
        means: select "Express"; tick "Gift wrap"
        by: grammar
        plan:
          - op: select
            values: [Express]
          - op: tick
            target:
              name: Gift wrap
              was: {tag: input, role: checkbox, name: Gift wrap, field: gift, type: checkbox, region: form Checkout, nearby: Gift wrap, path: main>form>label>input, box: [205, 582, 13, 13]}
      - step: Click "Place order"
        means: click "Place order"
        by: grammar
        plan:
          - op: click
            target:
              name: Place order
              was: {tag: button, role: button, name: Place order, region: form Checkout, nearby: 'Full name Email Address Country Delivery Standard Express Gift wrap Total:', path: main>form>button, box: [201, 665, 430, 40]}
      - step: The total shows "$29.00"
        means: '"total" shows "$29.00"'
        by: grammar
        plan:
          - op: check_text
            target:
              name: total
              was: {tag: p, role: paragraph, testid: total, class: price, nearby: 'Order #1001 is on its way to Ada Lovelace in Germany. Express delivery, gift', path: main>div>p, box: [201, 286, 430, 31]}
            match: shows
            value: $29.00
    Refuses an empty form:
      - step: Click "Place order"
        means: click "Place order"
        by: grammar
        plan:
          - op: click
            target:
              name: Place order
              was: {tag: button, role: button, name: Place order, region: form Checkout, nearby: 'Full name Email Address Country Delivery Standard Express Gift wrap Total:', path: main>form>button, box: [201, 665, 430, 40]}
    beforeEach:
      - step: Set Quantity to 2 and click "Add to basket"
        means: fill "Quantity" with "2"; click "Add to basket"
        by: grammar
        plan:
          - op: fill
            target:
              name: Quantity
              was: {tag: input, role: spinbutton, name: Quantity, field: quantity, type: number, region: form, nearby: Quantity, path: main>div>div>form>label>input, box: [730, 310, 80, 40]}
            value: "2"
          - op: click
            target:
              name: Add to basket
              was: {tag: button, role: button, name: Add to basket, region: form, nearby: Quantity, path: main>div>div>form>button, box: [822, 310, 160, 40]}
      - step: Wait until the basket count is 2
        means: '"basket count" is "2"'
        by: grammar
        plan:
          - op: check_text
            target:
              name: basket count
              was: {tag: span, testid: basket-count, class: badge, region: navigation Main, nearby: Basket, path: header>nav>a>span, box: [1006, 26, 25, 18]}
            value: "2"
            waits: true
