name: Tools
url: /plants
fixtureFile: ../tools/basket.go

tests:
  - name: Seeds the basket through the API
    steps:
      - tool: seed_basket
        with: {slug: fern, quantity: 2}
      - Go to /basket
      - The basket count is 2
      - tool: check_title
        with: {pattern: ^your basket}

  - name: Has no dead link and a sound API
    steps:
      - tool: check_links
      - tool: check_api
        with:
          url: /api/plants?q=fern
          fields: {length: 1, 0.name: Fern}
