name: Gaps
config: {wait: 300ms}
tests:
  - name: Judge
    steps:
      - judge: The page looks friendly
      - Click "Fern"
  - name: Tool
    steps:
      - tool: check_title
        with: {pattern: Pots}
  - name: Unrecorded
    steps:
      - Repot the thirstiest plant
  - name: "False"
    steps:
      - I see "Oak"
      - Click "Fern"
  - name: Only once
    steps:
      - Go to /once
      - I see "first"
