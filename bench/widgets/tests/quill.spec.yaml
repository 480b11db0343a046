name: Quill
url: /quill
tests:
  - name: Publishes a post
    steps:
      - Fill "Write something..." with "Ferns like shade"
      - Click "Publish"
      - I see "Ferns like shade" in the "Preview" section

  - name: Types into the editor
    steps:
      - Type "Moss" into the editor
      - The editor contains "Moss"
      - Click "Publish"
      - The editor is empty

  - name: Makes text bold
    steps:
      - Type "Loud" into the editor
      - Press Ctrl+A
      - Click "Bold"
      - The "Bold" button is pressed

  - name: Picks a heading
    steps:
      - Type "News" into the editor
      - Select "Heading 1" from "Normal"
      - Click "Publish"
      - I see the "News" heading

  - name: Replaces a draft
    steps:
      - Fill the editor with "First"
      - Fill the editor with "Second"
      - The editor has the value "Second"
