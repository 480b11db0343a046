name: Till
tests:
  - name: Adds a plant
    steps:
      - Click the "Add to basket" button
      - I see "Added"

  - name: Shows the total
    config: {wait: 1s}
    steps:
      - The "Total" cell is visible
      - The alert says "All is well"
