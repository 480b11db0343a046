# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  gitea.spec.yaml:
    Adds a label:
      - step: Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        means: fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill the "Password" field with "{{env.APP_PASSWORD}}"
        means: fill the "Password" field with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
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
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: tr-{{unique}}
      - step: Click the "Create Repository" button
        means: click the "Create Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
      - step: Click the "Issues" link in the main content
        means: click the "Issues" link in the main
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Issues
              in:
                role: main
              was: {tag: a, role: link, name: Issues, href: '/{{env.APP_USERNAME}}/tr-{{unique}}/issues', class: item, region: navigation, nearby: Code Packages Projects Wiki Settings, path: div>div>div>div>overflow-menu>div>a, box: [116, 96, 95, 41]}
      - step: Click the "Labels" link
        means: click the "Labels" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Labels
              was: {tag: a, role: link, name: Labels, href: '/{{env.APP_USERNAME}}/tr-{{unique}}/labels', class: ui small button, nearby: Milestones New Issue, path: div>div>div>div>a, box: [939, 152, 81, 35]}
      - step: Click the "New Label" button
        means: click the "New Label" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: New Label
              was: {tag: button, role: button, name: New Label, class: ui small primary new-label, region: section Labels Milestones, nearby: Labels Milestones, path: div>div>div>div>button, box: [1138, 152, 107, 35]}
      - step: Fill the "Name" field with "lab-{{unique}}"
        means: fill the "Name" field with "lab-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Name
              was: {tag: input, role: textbox, name: Name, field: title, placeholder: Label name, class: label-name-input, region: form, nearby: Name, path: div>div>div>form>div>div>input, box: [301, 250, 678, 35]}
            value: lab-{{unique}}
      - step: Fill the "Color" field with "#ff0000"
        means: fill the "Color" field with "#ff0000"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Color
              was: {tag: input, role: textbox, name: Color, field: color, placeholder: '#c320f6', row: Color, region: form, nearby: Color, path: div>div>div>form>div>div>input, box: [301, 446, 509, 38]}
            value: '#ff0000'
      - step: Click the "Save" button
        means: click the "Save" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Save
              was: {tag: button, role: button, name: Save, class: ui primary small approve, nearby: Cancel, path: div>div>div>button, box: [906, 520, 80, 38]}
    Creates a repository:
      - step: Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        means: fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill the "Password" field with "{{env.APP_PASSWORD}}"
        means: fill the "Password" field with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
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
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: tr-{{unique}}
      - step: Check the "Initialize Repository (Adds .gitignore, License and README)" checkbox
        means: tick the "Initialize Repository (Adds .gitignore, License and README)" checkbox
        by: grammar
        plan:
          - op: tick
            target:
              role: checkbox
              name: Initialize Repository (Adds .gitignore, License and README)
              was: {tag: input, role: checkbox, name: 'Initialize Repository (Adds .gitignore, License and README)', field: auto_init, type: checkbox, row: 'Initialize Repository (Adds .gitignore, License and README)', region: form New Repository, nearby: 'Initialize Repository (Adds .gitignore, License and README)', path: div>div>div>form>div>div>div>input, box: [518, 975, 15, 15]}
      - step: Click the "Create Repository" button
        means: click the "Create Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
    Deletes a repository:
      - step: Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        means: fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill the "Password" field with "{{env.APP_PASSWORD}}"
        means: fill the "Password" field with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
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
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: tr-{{unique}}
      - step: Click the "Create Repository" button
        means: click the "Create Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
      - step: Click the "Settings" link
        means: click the "Settings" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Settings
              was: {tag: a, role: link, name: Settings, href: '/{{env.APP_USERNAME}}/tr-{{unique}}/settings', class: item, region: navigation, nearby: Code Issues Packages Projects Wiki, path: div>div>div>div>overflow-menu>div>a, box: [1137, 96, 111, 41]}
      - step: Click the "Delete This Repository" button
        means: click the "Delete This Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Delete This Repository
              was: {tag: button, role: button, name: Delete This Repository, class: ui basic red show-modal, row: Delete This Repository, region: section Danger Zone, nearby: Delete This Repository Deleting a repository is permanent and cannot be undone., path: div>div>div>div>div>div>div>button, box: [1031, 4220, 200, 38]}
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        occurrence: 1
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name_to_delete, field: repo_name, region: form, nearby: Repository Name, path: div>div>div>form>div>input, box: [301, 4160, 678, 38]}
            value: tr-{{unique}}
      - step: Click the "Delete Repository" button
        means: click the "Delete Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Delete Repository
              was: {tag: button, role: button, name: Delete Repository, class: ui red button, region: form, nearby: Cancel, path: div>div>div>form>div>button, box: [830, 4226, 149, 38]}
    Opens and closes an issue:
      - step: Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        means: fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill the "Password" field with "{{env.APP_PASSWORD}}"
        means: fill the "Password" field with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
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
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: tr-{{unique}}
      - step: Click the "Create Repository" button
        means: click the "Create Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
      - step: Click the "Issues" link in the main content
        means: click the "Issues" link in the main
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Issues
              in:
                role: main
              was: {tag: a, role: link, name: Issues, href: '/{{env.APP_USERNAME}}/tr-{{unique}}/issues', class: item, region: navigation, nearby: Code Packages Projects Wiki Settings, path: div>div>div>div>overflow-menu>div>a, box: [116, 96, 95, 41]}
      - step: Click the "New Issue" button
        means: click the "New Issue" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: New Issue
              was: {tag: a, role: link, name: New Issue, href: '/{{env.APP_USERNAME}}/tr-{{unique}}/issues/new', class: ui small primary button, nearby: Labels Milestones, path: div>div>div>div>a, box: [1143, 152, 105, 35]}
      - step: Fill the "Title" field with "Bug {{unique}}"
        means: fill the "Title" field with "Bug {{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Title
              was: {tag: input, role: textbox, name: Title, id: issue_title, field: title, placeholder: Title, region: form, nearby: Write Preview 1 2 3 Drop files or click here to upload. Create Issue, path: div>form>div>div>div>div>div>input, box: [101, 167, 816, 38]}
            value: Bug {{unique}}
      - step: Fill "Leave a comment" with "It broke badly"
        means: fill "Leave a comment" with "It broke badly"
        by: grammar
        plan:
          - op: fill
            target:
              name: Leave a comment
              was: {tag: textarea, role: textbox, name: Leave a comment, field: content, placeholder: Leave a comment, class: markdown-text-editor, region: form, nearby: 1 2 3, path: div>div>div>div>div>div>text-expander>textarea, box: [101, 315, 816, 132]}
            value: It broke badly
      - step: Click the "Create Issue" button
        means: click the "Create Issue" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Issue
              was: {tag: button, role: button, name: Create Issue, class: ui primary button, region: form, nearby: Write Preview 1 2 3 Drop files or click here to upload., path: div>form>div>div>div>div>div>button, box: [788, 519, 129, 38]}
      - step: Click the "Close Issue" button
        means: click the "Close Issue" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Close Issue
              was: {tag: button, role: button, name: Close Issue, id: status-button, field: status, class: ui red basic button, row: Write, region: form, nearby: Comment, path: div>div>div>div>form>div>div>button, box: [679, 670, 121, 38]}
    Stars:
      - step: Fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        means: fill the "Username or Email Address" field with "{{env.APP_USERNAME}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Username or Email Address
              was: {tag: input, role: textbox, name: Username or Email Address, id: user_name, field: user_name, type: text, region: form Sign In, nearby: Username or Email Address, path: div>div>div>div>div>form>div>input, box: [427, 147, 426, 38]}
            value: '{{env.APP_USERNAME}}'
      - step: Fill the "Password" field with "{{env.APP_PASSWORD}}"
        means: fill the "Password" field with "{{env.APP_PASSWORD}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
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
      - step: Fill the "Repository Name" field with "tr-{{unique}}"
        means: fill the "Repository Name" field with "tr-{{unique}}"
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              name: Repository Name
              was: {tag: input, role: textbox, name: Repository Name, id: repo_name, field: repo_name, region: form New Repository, nearby: 'Repository Name Good repository names use short, memorable and unique keywords.', path: div>div>div>div>form>div>input, box: [518, 233, 386, 38]}
            value: tr-{{unique}}
      - step: Click the "Create Repository" button
        means: click the "Create Repository" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Create Repository
              was: {tag: button, role: button, name: Create Repository, class: ui primary button, region: form New Repository, nearby: Owner Some organizations may not show up in the dropdown due to a maximum, path: div>div>div>div>form>div>button, box: [518, 1257, 167, 38]}
      - step: Click the "Star" button
        means: click the "Star" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Star
              was: {tag: button, role: button, name: Star, type: submit, class: ui compact small basic, region: form, nearby: "0", path: div>div>div>div>div>form>div>button, box: [1150, 62, 76, 30]}
