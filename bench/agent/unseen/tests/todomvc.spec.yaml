name: Todos
url: "{{env.TODOMVC_URL}}"

# A step that ends in "# free" is one that the grammar does not take.
hooks:
  beforeEach:
    - Type "Buy milk" into "What needs to be done?" and press Enter
    - Type "Call Ada" into "What needs to be done?" and press Enter
    - Type "Water plants" into "What needs to be done?" and press Enter

tests:
  - name: Finishing
    steps:
      - I'm done with calling Ada # free
      - There is one thing fewer left to do # free
      - The finished one is crossed out, and the milk isn't # free
      - Hide whatever is finished # free
      - None of the todos I can see is ticked # free

  - name: Tidying up
    steps:
      - Jot down how many todos I have as count # free
      - Put "Zip the tent" on the list, then check the list got longer by one # free
      - My todos are in alphabetical order # free
      - Throw away every todo, one at a time # free
      - The bar with the filters has gone too # free

  - name: Second thoughts
    steps:
      - Reword the milk todo to "Buy oat milk" # free
      - Start changing "Call Ada" to "Call Bob" but back out with Escape # free
      - Bob isn't mentioned anywhere, and Ada still is # free
      - The counter at the bottom agrees with the number of todos # free
      - Add a todo called "Pay rent" followed by tomorrow's date # free

  - name: Auf Deutsch
    steps:
      - Hake alle Aufgaben auf einmal ab # free
      - Jede Aufgabe ist durchgestrichen # free
      - Öffne „Buy milk“ wieder und räume die erledigten Aufgaben weg # free
      - „Call Ada“ steht nicht mehr auf der Liste # free
      - Es ist genau eine Aufgabe übrig # free
