url: /user/login
tests:
  - name: Creates a repository
    steps:
      - do: log in
      - Go to "/repo/create"
      - Fill the "Repository Name" field with "tr-{{unique}}"
      - Check the "Initialize Repository (Adds .gitignore, License and README)" checkbox
      - Click the "Create Repository" button
      - I see "Initial commit"
      - Verify the "tr-{{unique}}" heading is visible

  - name: Opens and closes an issue
    steps:
      - do: log in
      - do: new repo
      - Click the "Issues" link in the main content
      - Click the "New Issue" button
      - Fill the "Title" field with "Bug {{unique}}"
      - Fill "Leave a comment" with "It broke badly"
      - Click the "Create Issue" button
      - I see "It broke badly"
      - I see "Bug {{unique}}"
      - Click the "Close Issue" button
      - I see "closed this issue"

  - name: Stars
    steps:
      - do: log in
      - do: new repo
      - Click the "Star" button
      - Verify the "Unstar" button is visible

  - name: Deletes a repository
    steps:
      - do: log in
      - do: new repo
      - Click the "Settings" link
      - Click the "Delete This Repository" button
      - Fill the "Repository Name" field with "tr-{{unique}}"
      - Click the "Delete Repository" button
      - I see "The repository has been deleted."

  - name: Adds a label
    steps:
      - do: log in
      - do: new repo
      - Click the "Issues" link in the main content
      - Click the "Labels" link
      - Click the "New Label" button
      - Fill the "Name" field with "lab-{{unique}}"
      - Fill the "Color" field with "#ff0000"
      - Click the "Save" button
      - I see "lab-{{unique}}"
