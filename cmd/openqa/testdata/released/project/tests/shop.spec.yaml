name: Shop
config: {retries: 0, locale: en-GB, headers: {X-Team: plants}}
fixtures:
  signedIn:
    setup:
      - Fill "Password" with "{{env.APP_PASSWORD}}"
      - Click "Sign in"
tests:
  - name: Adds {{plant}}
    tags: [smoke]
    use: [signedIn]
    data:
      - {plant: Fern}
      - {plant: Moss}
    steps:
      - Click "Add" in the "{{plant}}" row
      - I see "{{plant}} is in the basket"
  - name: Free-form and Go
    steps:
      - Put a fern in the basket
      - go: if page.URL() == "" { t.Fatal("no page") }
      - I see "Fern is in the basket"
  - name: Saves
    steps:
      - Click "Save"
      - I see "Saved"
