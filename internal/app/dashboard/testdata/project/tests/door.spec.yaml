name: Door
config: {wait: 5m, timeout: 10m}
tests:
  - name: Waits at the door
    steps:
      - Go to /door
      - I see "The door is open"
