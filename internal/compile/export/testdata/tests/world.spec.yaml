url: /offer
hooks:
  beforeEach:
    - Set the cookie "beta" to "1"
tests:
  - name: Mocks
    steps:
      - mock: GET /api/plants
        with: {status: 503, times: 1}
      - mock: /api/*
        with: {delay: 1s, json: [{name: "Moss {{unique}}", light: Shade}]}
      - I do not see "Snake Plant"
      - The response from /api/plants has status 503
      - Reload the page
      - I see "Loading"
      - Wait for the response from /api/plants
      - I see "Moss {{unique}}"
      - mock: /care.txt
        with: {file: leaf.txt}
      - Go to /care.txt
      - The response status is 200

  - name: Requests
    steps:
      - Go to /plants/fern
      - Click "Add to basket"
      - A POST request to /api/basket was sent containing "fern"
      - Exactly one POST request to /api/basket was sent
      - No request to /track was sent

  - name: State and time
    config: {timezone: Asia/Tokyo, colorScheme: dark, geolocation: "52.5, 13.4"}
    steps:
      - Set the local storage "remind" to "yes"
      - Set the session storage "nursery" to "Paris"
      - Set the clock to "2030-01-01 09:45"
      - I see "15 minutes left", "gift wrapping", "Paris" and "Shopping after dark?"
      - Advance the clock by 30 minutes
      - I see "The offer has ended"
      - Click "Find my nursery"
      - The session storage "nursery" is "Berlin"
      - The local storage "remind" is "yes"
      - The cookie "beta" is "1"
      - Delete the cookie "beta"
      - The cookie "beta" is not set
      - Go offline
      - I see "You are offline"
      - Go online
      - Take a screenshot

  - name: Mail and codes
    steps:
      - Go to /signup
      - Fill "Name" with "Ann" and "Email" with "ann-{{unique}}@example.test"
      - Click the "Sign up" button
      - An email was sent to "ann-{{unique}}@example.test"
      - Open the email to "ann-{{unique}}@example.test" with the subject "Confirm your address"
      - Click the "Confirm your address" link
      - I see "Welcome back, Ann"
      - Go to /two-step
      - Remember the value of the "Key for your authenticator app" field as key
      - Fill "Code" with "{{totp.key}}"
      - Click the "Turn on" button
      - I see "Two-step login is on"
