# The project has passed once. Since then its app has renamed a button, broken
# an alert and shut a door.
name: A working day
config: {serial: true}
tests:
  - name: Watches a run, and reruns its failures
    steps:
      - tool: check_accessibility
        with: &strictly {impact: minor}
      - Click the "Run 2 specs" button
      - I see "Go to /door" in the "Tests" section
      - Reload the page
      - I see "Go to /door" in the "Tests" section
      - The "Cancel" button is visible
      - Open "{{env.APP}}/open" in a new tab
      - Close the tab
      - The heading "1 of 3 tests failed" is visible
      - I see "<img src=x onerror=alert(1)>" in the "Tests" section
      - I see "Add to cart" and "confidence" in the "Tests" section
      - The `.viewer img` element is visible
      - tool: check_accessibility
        with: *strictly
      - Click the "Rerun failures" button
      - The heading "1 of 1 test failed" is visible
      - I do not see "Adds a plant" in the "Tests" section

  - name: Cancels a run
    steps:
      - Open "{{env.APP}}/shut" in a new tab
      - Close the tab
      - Click the "Test Lab" link
      - Click the "Run Door" button
      - I see "Go to /door" in the "Tests" section
      - Click the "Cancel" button
      - The heading "Cancelled, with 1 test not run" is visible

  - name: Reviews the history and a heal, narrow and dark
    config: {viewport: 390x800}
    steps:
      - Click the "Dark theme" button
      - Click the "History" link
      - I see "Cancelled" before "1 of 3 tests failed"
      - tool: check_accessibility
        with: *strictly
      - Click the last "Report" link
      - Switch to the new tab
      - I see "Shows the total"
      - Close the tab
      - Click the "Insights" link
      - I see "over 3 runs"
      - Click the "Undo" button
      - I see "reverted" in the "Heals" section
      - Click the "Accept" button
      - The "Undo" button is visible
      - tool: check_accessibility
        with: *strictly

  - name: Writes a test from a scenario, and shows its code
    steps:
      - Click the "Test Lab" link
      - tool: check_accessibility
        with: *strictly
      - Fill "Scenario" with 'Click "Add to cart", then verify that "Added" is visible'
      - Click the "Write and try it" button
      - The heading "The test is written, and it passes" is visible
      - Fill "Save as" with "tests/adding.spec.yaml"
      - Click the "Save" button
      - Click the "Generated Go" tab
      - I see "runtime.Run"
      - Click the "Playwright" tab
      - Click the "Run and export" button
      - I see "package e2e_test" and "Add to cart"

  - name: Finds flows at a URL, and runs them
    steps:
      - Click the "Explore a URL" tab
      - Fill "App URL" with "{{env.APP}}/"
      - Click the "Explore and run" button
      - I see "kept" in the "Flows" section
      - The "Full report" link is visible
      - I see "passed" in the "Tests" section
