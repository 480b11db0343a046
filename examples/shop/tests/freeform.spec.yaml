# The grammar takes few of these steps. An agent worked the others out once, and freeform.lock.yaml replays them.
name: Free-form steps

tests:
  - name: Shops in its own words
    steps:
      - Go to /plants/fern
      - Bring up the details about delivery
      - If a dialog is in the way, get rid of it # optional
      - Put this plant in my basket
      - The basket count is 1
      - Click the "Basket" link
      - Take the fern out of the basket
      - The shop tells me that my basket is empty # interpreted: the lock file says how

  - name: Lets the agent pick a tool
    steps:
      - Seed the basket with a pair of cactus plants # seed_basket, in ../tools
      - Go to /basket
      - The "Subtotal" column of the "Cactus" row shows "$17.00"
