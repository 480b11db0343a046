name: Plant care
url: /care

tests:
  - name: Downloads the guide
    steps:
      - Download "Download the care guide"
      - The downloaded file is named "care-guide.txt"

  - name: Sends a photo
    steps:
      - Upload "leaf.svg" to "Photo"
      - Click the "Upload" button
      - I see "leaf.svg"
