name: A project with nothing in it
config: {serial: true}
tests:
  - name: Every screen says what to do next
    steps:
      - I see "No runs yet"
      - tool: check_accessibility
        with: &strictly {impact: minor}
      - Fill "App URL" with "ftp://127.0.0.1"
      - Click the "Explore and run" button
      - I see "The URL must be like http://localhost:3000"
      - Click the "Test Lab" link
      - I see "No specs yet"
      - Click the "Insights" link
      - I see "Nothing to chart yet"
      - Click the "History" link
      - I see "No runs yet"

  - name: Writes a spec by hand, with its problems shown
    steps:
      - Click the "Test Lab" link
      - Click the "New spec" link
      - I see "No problems in 1 test"
      - 'Fill "Spec source" with "nmae: Slip"'
      - I see "unknown key" in `.problems`
      - The "Line 1:1" button is visible
      - tool: check_accessibility
        with: *strictly
      - Reload the page
      - 'The "Spec source" field has the value "nmae: Slip"'
      - Fill "Save as" with "tests/slip.spec.yaml"
      - Click the "Save" button
      - The heading "slip.spec.yaml" is visible

  - name: Keeps a change that was made meanwhile
    steps:
      - Click the "Test Lab" link
      - Click the "Slip" link
      - 'Fill "Spec source" with "name: Mine"'
      - Open "{{env.APP}}/meddle" in a new tab
      - Close the tab
      - Click the "Save" button
      - I see "has changed on disk since it was opened"
      - I see "Theirs"
      - Click the "Discard my edits" button
      - 'The "Spec source" field has the value "name: Theirs"'

  - name: Saves a key, and never shows it
    steps:
      - Click the "Settings" link
      - Fill "Anthropic API key" with "dummy-key"
      - Click the "Save" button
      - I see "A key is saved"
      - Reload the page
      - The "Anthropic API key" field is empty
      - tool: check_accessibility
        with: *strictly
      - Click the "Forget it" button
      - I see "Forgotten"
      - I do not see "A key is saved"
