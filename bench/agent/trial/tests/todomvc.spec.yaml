name: TodoMVC
url: "{{env.TODOMVC_URL}}"

hooks:
  beforeEach:
    - Fill "What needs to be done?" with "Walk dog" and press Enter
    - Fill "What needs to be done?" with "Buy milk" and press Enter
    - Fill "What needs to be done?" with "Pay rent" and press Enter

tests:
  - name: Works through the list
    steps:
      - Jot down "Call mum" as a new task
      - The new task is at the bottom of the list
      - The counter agrees with the number of todos
      - Tick off the first todo
      - The number of items left went down by one
      - The finished todo is crossed out
      - Narrow the list down to what is still to do
      - None of the listed todos is completed
      - Show everything again
      - Get rid of the finished ones
      - There is no way to clear completed todos any more

  - name: Edits and empties the list
    steps:
      - Note how many todos there are
      - Rename "Buy milk" to "Buy oat milk"
      - There are as many todos as before
      - Mark everything as done
      - Alle Aufgaben sind erledigt
      - Delete every todo
      - The footer with the filters is gone

  - name: Takes no blank todo
    steps:
      - Try to add a todo that is only spaces
      - The list has not grown
