name: Regress
url: /regress.html
config: {wait: 500ms, failOn: [pageErrors]}
tests:
  - {name: part of a number, steps: [I see "1 plants"]}
  - {name: part of a price, steps: [I see "$4"]}
  - {name: denied, steps: [I see "paid"]}
  - {name: transparent, steps: [I see "Ghost"]}
  - {name: closed drawer, steps: [I see "Drawer"]}
  - {name: other case, steps: [I do not see "Moss"]}
  - {name: in a frame, steps: [There is no "Charge" button]}
  - {name: text in a frame, steps: [I do not see "Card details"]}
  - {name: late, config: {wait: 2s}, steps: [Click "Slow", I do not see "Wilted"]}
  - {name: came and went, config: {wait: 2s}, steps: [Click "Save", I do not see "Oops"]}
  - {name: failed request, steps: [Click "Load", I do not see "Oak"]}
  - {name: no scope, steps: [There is no "Water" button in the "Ivy" row]}
  - {name: in the scope, steps: [There is no "Water" button in the "Fern" row]}
  - {name: other row, steps: [The "Water" button in the "Aloe" row is visible]}
  - {name: far away, steps: [The "Water" button next to "Aloe" is visible]}
  - {name: other column, steps: [The "Height" column of the "Aloe" row reads "30 cm"]}
  - {name: other caption, steps: [The total is 42]}
  - {name: one more, steps: [The "Chores" list has 1 item]}
  - {name: beside a button, steps: [There is no "Feeding" item]}
  - {name: other place, steps: [The first item in the "Sizes" list reads "Small"]}
  - {name: order, steps: [I see "Small" before "Large"]}
  - {name: lost label, steps: [Click "Pay"]}
  - {name: wiped field, steps: [Fill "Species" with "Fern"]}
  - {name: no dialog, steps: [Click "Send" and accept the dialog]}
  - {name: server error, steps: [Click "Next"]}
  - {name: script error, steps: [Click "Break", I see "idle"]}

  - name: A request that is not sent
    steps:
      - Click "Ping"
      - A GET request to /list.txt was sent

  - name: A request that is sent
    steps:
      - Click "Ping"
      - No request to /other.html was sent

  - name: A mock that nothing requests
    steps:
      - mock: /list.txt
      - Click "Ping"

  - name: A request that a HAR file lacks
    steps:
      - mock: /api/**
        with: {har: sow.har}
      - Fill "Seed" with "moss-{{unique}}"
      - Click "Sow"
      - I see "Sown moss-{{unique}}"
      - Click "Sow"
      - I see "Sown again"
