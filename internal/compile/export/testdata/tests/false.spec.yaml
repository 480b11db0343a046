name: "False"
config: {wait: 300ms, failOn: [pageErrors]}
tests:
  - name: part of a number
    steps:
      - I see "1 plants"
  - name: part of a price
    steps:
      - I see "$4"
  - name: denied
    steps:
      - I see "paid"
  - name: transparent
    steps:
      - I see "Ghost"
  - name: other case
    steps:
      - I do not see "moss"
  - name: in a frame
    steps:
      - There is no "Charge" button
  - name: text in a frame
    steps:
      - I do not see "Card details"
  - name: late
    config: {wait: 3s}
    steps:
      - Click "Slow"
      - I do not see "Wilted"
  - name: no scope
    steps:
      - There is no "Water" button in the "Ivy" row
  - name: other row
    steps:
      - The "Water" button in the "Aloe" row is visible
  - name: far away
    steps:
      - The "Water" button next to "Aloe" is visible
  - name: other column
    steps:
      - The "Height" column of the "Aloe" row reads "Aloe"
  - name: order
    steps:
      - I see "Moss" before "Aloe"
  - name: query
    steps:
      - Go to /other.html?next=/pots
      - The URL contains "/pots"
  - name: no dialog
    steps:
      - Click "Send" and accept the dialog
  - name: server error
    steps:
      - Go to /error
      - I do not see "Fern"
  - name: script error
    steps:
      - Click "Break"
      - I see "Pots"
