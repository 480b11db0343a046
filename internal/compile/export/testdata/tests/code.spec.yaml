name: Code
tests:
  - name: Inline
    steps:
      - go: page.Locator("#species").Fill(strings.ToUpper("ivy") + html.EscapeString("1"))
      - The "Species" field has the value "IVY1"
  - name: Dropped error
    steps:
      - go: errors.New("no good")
  - name: Judge
    steps:
      - judge: The page looks friendly
  - name: Tool
    steps:
      - tool: check_links
  - name: Unrecorded
    steps:
      - Repot the thirstiest plant
