name: Rules
url: /rules.html
config: {wait: 500ms, timezone: UTC}
tests:
  - {name: sorted, steps: [The "Amount" column is sorted ascending]}
  - {name: sum, steps: [The total equals the sum of the "Amount" column]}
  - {name: every, steps: [Every row of the table contains "Paid"]}
  - {name: change, steps: [Click "Sell", The stock went down by 1]}
  - {name: date, steps: ['I see "Due {{today+1}}"']}
  - name: remembered
    steps:
      - Expand "More"
      - I see "Hardy"
      - Collapse "More"
      - I do not see "Hardy"
      - Remember the number of rows in the table as rows
      - The table has fewer than {{rows+1}} rows
      - Remember the text matching /\d{6}/ as code
      - Verify "{{code}}" starts with "4"
      - I see "$4.50"
      - Remember the href of the "Confirm" link as link
      - Go to {{link}}
      - I see "Elsewhere"
