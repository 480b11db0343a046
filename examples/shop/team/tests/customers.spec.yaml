name: Customers

tests:
  - name: Each customer has a basket of their own
    steps:
      - as: ada
      - I put a "Fern" in my basket
      - as: bob
      - Go to the basket page
      - I see "Your basket is empty"
      - Go to the account page
      - I see "Welcome back, Bob"
      - as: ada
      - Go to the basket page
      - The "Subtotal" column of the "Fern" row shows "$12.00"

  - name: A {{plant}} costs {{price}}
    tags: [desktop-only]
    data: prices.csv
    steps:
      - I put a "{{plant}}" in my basket
      - Go to the basket page
      - The "Subtotal" column of the "{{plant}}" row shows "{{price}}"
