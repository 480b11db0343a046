name: Repositories
url: "{{env.GITEA_URL}}"

# A step that ends in "# free" is one that the grammar does not take.
fixtures:
  member:
    setup:
      - Go to /user/login
      - Fill "Username or Email Address" with "{{env.APP_USERNAME}}"
      - Fill "Password" with "{{env.APP_PASSWORD}}" and press Enter

tests:
  - name: A wrong password
    steps:
      - Go to /user/login
      - Try to get in as "nobody" with a made-up password # free
      - The site complains, and doesn't let me in # free
      - The name I typed is still in its box # free

  - name: Issues
    use: [member]
    steps:
      - Start a private repository named "notes-{{unique}}" that has a README from the start # free
      - It says somewhere near the name that only I can see it # free
      - The latest commit has an id that looks like 3f2a9c1d0b # free
      - Report a bug titled "Kettle leaks" with a line or two of description # free
      - Keep the number it was given as ticket # free
      - File another one, "Toaster smokes", and go back to the list of issues # free
      - The newest issue is at the top # free
      - Every issue in the list was opened by {{env.APP_USERNAME}} # free
      - Open "Kettle leaks" and reply "Still dripping" without closing it # free
      - Now close it # free
      - The number on the Issues tab dropped by one # free
      - I'm offered to reopen it, but no longer to close it # free

  - name: Sterne
    use: [member]
    steps:
      - Lege ein öffentliches Repository „garten-{{unique}}“ an # free
      - Gib dem Repository einen Stern # free
      - Die Zahl der Sterne ist um eins gestiegen # free
      - Das Repository ist nicht als privat gekennzeichnet # free
      - Melde dich ab und prüfe, dass man sich wieder anmelden kann # free

  - name: Planning
    use: [member]
    steps:
      - Make an empty repository "plans-{{unique}}" # free
      - Go to /{{env.APP_USERNAME}}/plans-{{unique}}/milestones
      - Set up a milestone "Launch" that is due a week from today # free
      - Go to /{{env.APP_USERNAME}}/plans-{{unique}}/labels
      - Load the default set of labels # free
      - The labels run from A to Z # free
      - Get rid of all the labels, confirming each time # free
