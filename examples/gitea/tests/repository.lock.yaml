# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  repository.spec.yaml:
    Creates a repository:
      - step: Fill "Repository Name" with "garden-{{unique}}"
        means: fill "Repository Name" with "garden-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: garden-{{unique}}
      - step: Fill "Description" with "Notes on ferns"
        means: fill "Description" with "Notes on ferns"
        by: grammar
        plan:
          - op: fill
            target:
              name: Description
              was: {tag: textarea, role: textbox, name: Description, id: description, field: description, placeholder: Enter short description (optional), region: form New Repository, nearby: Description, path: div>div>div>div>form>div>textarea, box: [518, 444, 386, 60]}
            value: Notes on ferns
      - step: Check the checkbox containing "Initialize Repository"
        means: tick the checkbox containing "Initialize Repository"
        by: grammar
        plan:
          - op: tick
            target:
              role: checkbox
              text: Initialize Repository
              was: {tag: input, role: checkbox, name: 'Initialize Repository (Adds .gitignore, License and README)', field: auto_init, type: checkbox, row: 'Initialize Repository (Adds .gitignore, License and README)', region: form New Repository, nearby: 'Initialize Repository (Adds .gitignore, License and README)', path: div>div>div>form>div>div>div>input, box: [518, 975, 15, 15]}
      - step: Click "Create Repository"
        means: click "Create Repository"
        by: grammar
        plan:
          - op: click
            target:
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
    Opens and closes an issue:
      - step: Fill "Repository Name" with "garden-{{unique}}"
        means: fill "Repository Name" with "garden-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: garden-{{unique}}
      - step: Fill "Description" with "Notes on ferns"
        means: fill "Description" with "Notes on ferns"
        by: grammar
        plan:
          - op: fill
            target:
              name: Description
              was: {tag: textarea, role: textbox, name: Description, id: description, field: description, placeholder: Enter short description (optional), region: form New Repository, nearby: Description, path: div>div>div>div>form>div>textarea, box: [518, 444, 386, 60]}
            value: Notes on ferns
      - step: Check the checkbox containing "Initialize Repository"
        means: tick the checkbox containing "Initialize Repository"
        by: grammar
        plan:
          - op: tick
            target:
              role: checkbox
              text: Initialize Repository
              was: {tag: input, role: checkbox, name: 'Initialize Repository (Adds .gitignore, License and README)', field: auto_init, type: checkbox, row: 'Initialize Repository (Adds .gitignore, License and README)', region: form New Repository, nearby: 'Initialize Repository (Adds .gitignore, License and README)', path: div>div>div>form>div>div>div>input, box: [518, 975, 15, 15]}
      - step: Click "Create Repository"
        means: click "Create Repository"
        by: grammar
        plan:
          - op: click
            target:
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
      - step: Click "New Issue"
        means: click "New Issue"
        by: grammar
        plan:
          - op: click
            target:
              name: New Issue
              was: {tag: a, role: link, name: New Issue, href: '/{{env.APP_USERNAME}}/garden-{{unique}}/issues/new', class: ui small primary button, nearby: Labels Milestones, path: div>div>div>div>a, box: [1143, 152, 105, 35]}
      - step: Fill "Title" with "The fern is wilting"
        means: fill "Title" with "The fern is wilting"
        by: grammar
        plan:
          - op: fill
            target:
              name: Title
              was: {tag: input, role: textbox, name: Title, id: issue_title, field: title, placeholder: Title, region: form, nearby: Write Preview Drop files or click here to upload. Create Issue, path: div>form>div>div>div>div>div>input, box: [101, 167, 816, 38]}
            value: The fern is wilting
      - step: Click "Create Issue"
        means: click "Create Issue"
        by: grammar
        plan:
          - op: click
            target:
              name: Create Issue
              was: {tag: button, role: button, name: Create Issue, class: ui primary button, region: form, nearby: Write Preview Drop files or click here to upload., path: div>form>div>div>div>div>div>button, box: [788, 519, 129, 38]}
      - step: Click "Close Issue"
        means: click "Close Issue"
        by: grammar
        plan:
          - op: click
            target:
              name: Close Issue
              was: {tag: button, role: button, name: Close Issue, id: status-button, field: status, class: ui red basic button, row: Write, region: form, nearby: Comment, path: div>div>div>div>form>div>div>button, box: [679, 671, 121, 38]}
    fixture user:
      - step: Fill "Username or Email Address" with "{{env.APP_USERNAME}}"
        means: fill "Username or Email Address" with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill "Password" with "{{env.APP_PASSWORD}}"
        means: fill "Password" with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              name: Password
              was: {tag: input, role: textbox, name: Password, id: password, field: password, type: password, region: form Sign In, nearby: 'Password Forgot password?', path: div>div>div>div>div>form>div>input, box: [427, 223, 426, 38]}
            value: '{{env.APP_PASSWORD}}'
      - step: Click the "Sign In" button
        means: click the "Sign In" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Sign In
              was: {tag: button, role: button, name: Sign In, class: ui primary button tw-w-full, region: form Sign In, nearby: 'Username or Email Address Password Forgot password? Remember This Device', path: div>div>div>div>div>form>div>button, box: [427, 309, 426, 38]}
