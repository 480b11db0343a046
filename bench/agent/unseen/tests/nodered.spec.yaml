name: Flows
url: "{{env.NODERED_URL}}"

# A step that ends in "# free" is one that the grammar does not take.
hooks:
  beforeEach:
    - Fill "Username" with "{{env.APP_USERNAME}}"
    - Fill "Password" with "{{env.APP_PASSWORD}}" and press Enter

tests:
  - name: A first flow
    steps:
      - Close the welcome tour if one pops up # free
      - There's nothing to deploy yet # free
      - Put an inject node on the canvas # free
      - Open that node, call it "Morning" and keep the change # free
      - Ship it, and make sure the editor says that it worked # free

  - name: Palette and tabs
    steps:
      - Get any welcome message out of the way # free
      - Narrow the palette down to things to do with "http" # free
      - The debug node isn't on offer any more # free
      - Every node left in the palette has http in its name # free
      - Add one more flow # free
      - I have one more flow tab than I had # free

  - name: Menü
    steps:
      - Schließe die Begrüßung, falls eine erscheint # free
      - Öffne über das Hauptmenü den Import, brich dann aber ab, ohne etwas zu importieren # free
      - Der Import-Dialog ist nicht mehr zu sehen # free
      - Im Hauptmenü steht eine Versionsnummer wie v1.2.3 # free
