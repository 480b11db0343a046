name: Only
tests:
  - name: Left out
    steps: [Go to /]
  - name: Rows
    data:
      - {page: a}
      - {page: b, only: true}
    steps:
      - Go to /{{page}}
