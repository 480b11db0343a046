name: Network
url: /offer

tests:
  - name: Shows what the server offers, however slowly
    steps:
      - mock: GET /api/plants
        with:
          delay: 500ms
          json: [{name: Moss, light: Shade}, {name: Palm, light: Bright}]
      - I see "Loading"
      - Wait for the response from /api/plants
      - I see "Moss"
      - I do not see "Palm"

  - name: Recovers from a failure
    steps:
      - mock: GET /api/*
        with: {status: 503, times: 1}
      - I see "The offer could not be loaded"
      - Reload the page
      - I see "Snake Plant"

  - name: Replays recorded answers
    steps:
      - mock: /api/**
        with: {har: plants.har}
      - I see "Snake Plant"

  - name: Tells the server, and nobody else
    steps:
      - Go to /plants/fern
      - Click "Add to basket"
      - A POST request to /api/basket was sent containing "fern"
      - No request to /track was sent
      - tool: check_api
        with: {url: /api/basket, fields: {count: 1}, wait: true}
