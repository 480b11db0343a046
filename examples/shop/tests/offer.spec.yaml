name: Offer
url: /offer

tests:
  - name: Ends at ten
    config: {timezone: Europe/Berlin}
    steps:
      - Set the clock to "2030-01-01 09:45"
      - I see "15 minutes left"
      - Advance the clock by 10 minutes
      - I see "5 minutes left"
      - Take a screenshot
      - Advance the clock by 30 minutes
      - I see "The offer has ended"

  - name: Has more for beta testers
    steps:
      - Set the cookie "beta" to "1"
      - I see "gift wrapping is free too"
      - The cookie "beta" is "1"

  - name: Keeps the reminder
    steps:
      - Set the local storage "remind" to "yes"
      - The "Remind me tomorrow" checkbox is checked
      - Untick "Remind me tomorrow"
      - The local storage "remind" is "no"

  - name: Finds the nearest nursery, after dark
    config:
      geolocation: {latitude: 52.52, longitude: 13.40}
      permissions: [geolocation]
      colorScheme: dark
    steps:
      - Set the session storage "nursery" to "London"
      - I see "London"
      - I see "Shopping after dark?"
      - Click "Find my nursery"
      - I see "Berlin"
      - The session storage "nursery" is "Berlin"

  - name: Notices a lost connection
    steps:
      - Go offline
      - I see "You are offline"
      - Go online
      - I no longer see "You are offline"
