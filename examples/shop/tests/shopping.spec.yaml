name: Shopping
url: /plants

tests:
  - name: Searches for a plant
    tags: [smoke]
    steps:
      - Type "fern" into the search box and press Enter
      - The heading is "Search results"
      - The table has 1 row
      - I see "Fern" in the table
      - I do not see "Cactus"

  - name: Adds {{plant}} to the basket
    data:
      - {plant: Fern, price: $12.00}
      - {plant: Cactus, price: $8.50}
    steps:
      - Click the "Add" button in the "{{plant}}" row
      - The basket count is 1
      - Click the "Basket" link
      - The "Subtotal" column of the "{{plant}}" row shows "{{price}}"

  - name: Cannot buy what is sold out
    steps:
      - The "Sold out" button in the "Orchid" row is disabled

  - name: Explains delivery
    steps:
      - Click the "Monstera" link
      - Click "Delivery details"
      - The dialog says "Standard delivery is free"
      - Click "Close" in the dialog
      - The dialog is closed

  - name: Asks before emptying the basket
    steps:
      - Click "Add" in the "Aloe" row
      - Go to /basket
      - Click "Empty basket" and dismiss the dialog
      - I see "Aloe" in the "Basket" table
      - Click "Empty basket" and accept the dialog
      - I see "Your basket is empty"
