name: TodoMVC

x-apps: &apps
  - {app: vanillajs}
  - {app: react}
  - {app: vue}
  - {app: angularjs}
  - {app: backbone}

x-two-todos: &two-todos
  - Go to /examples/{{app}}/
  - Type "Water the fern" into "What needs to be done?" and press Enter
  - Type "Repot the cactus" into "What needs to be done?" and press Enter
  - I see "2 items left"

tests:
  - name: Completes and filters in {{app}}
    data: *apps
    steps:
      - *two-todos
      - Check the checkbox in the "Water the fern" row
      - I see "1 item left"
      - Click the "Active" link
      - I see "Repot the cactus" but not "Water the fern"
      - Click the "Completed" link
      - I see "Water the fern" but not "Repot the cactus"
      - Click "Clear completed"
      - Click the "All" link
      - I see "Repot the cactus" but not "Water the fern"

  - name: Edits and deletes in {{app}}
    data: *apps
    steps:
      - *two-todos
      - Double-click "Water the fern"
      - Fill the focused field with "Mist the fern" and press Enter
      - I see "Mist the fern" before "Repot the cactus"
      - Hover over "Repot the cactus"
      - Click the button in the "Repot the cactus" row
      - I see "1 item left" but not "Repot the cactus"
