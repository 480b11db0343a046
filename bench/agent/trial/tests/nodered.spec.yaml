name: Node-RED
url: "{{env.NODERED_URL}}"

tests:
  - name: Builds a flow
    steps:
      - Log in to the editor
      - If a welcome tour or notice pops up, close it
      - Filter the palette for "inject"
      - The palette no longer offers the debug node
      - Drag an inject node onto the canvas
      - The Deploy button has become available
      - Deploy the flow
      - A message confirms that it was deployed
      - Add another flow tab
      - There is one more tab than before
      - Open the main menu
      - The menu offers to import and export
