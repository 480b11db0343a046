name: Checkout
url: /plants/fern

hooks:
  beforeEach:
    - Set Quantity to 2 and click "Add to basket"
    - Wait until the basket count is 2
    - Go to /checkout

tests:
  - name: Places an order
    tags: [smoke]
    steps:
      - Fill "Full name" with "Ada Lovelace"
      - Fill "Email" with "{{unique}}@example.test"
      - Fill "Address" with "1 Garden Row"
      - Select "Germany" from "Country"
      - Choose "Express" and check "Gift wrap"
      - Click "Place order"
      - The URL contains "/orders"
      - I see "Ada Lovelace" and "Express delivery, gift wrapped"
      - The total shows "$29.00"

  - name: Refuses an empty form
    steps:
      - Click "Place order"
      - The alert is visible
      - I should be on "/checkout"
