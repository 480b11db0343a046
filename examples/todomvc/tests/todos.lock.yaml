# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  todos.spec.yaml:
    Completes and filters in {{app}}:
      - step: Type "Water the fern" into "What needs to be done?" and press Enter
        means: fill "What needs to be done?" with "Water the fern"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              name: What needs to be done?
              was: {tag: input, role: textbox, name: todos, id: new-todo, placeholder: 'What needs to be done?', region: region todos, nearby: todos, path: section>div>header>input, box: [515, 146, 550, 66]}
            value: Water the fern
          - op: press
            value: Enter
      - step: Type "Repot the cactus" into "What needs to be done?" and press Enter
        means: fill "What needs to be done?" with "Repot the cactus"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              name: What needs to be done?
              was: {tag: input, role: textbox, name: todos, id: new-todo, placeholder: 'What needs to be done?', region: region todos, nearby: todos, path: section>div>header>input, box: [515, 146, 550, 66]}
            value: Repot the cactus
          - op: press
            value: Enter
      - step: Check the checkbox in the "Water the fern" row
        means: tick the checkbox in the "Water the fern" row
        by: grammar
        plan:
          - op: tick
            target:
              role: checkbox
              in:
                role: row
                name: Water the fern
              was: {tag: input, role: checkbox, name: Water the fern, type: checkbox, class: toggle, row: Water the fern, region: region, nearby: Water the fern, path: section>div>section>ul>li>div>input, box: [515, 222, 40, 40]}
      - step: Click the "Active" link
        means: click the "Active" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Active
              was: {tag: a, role: link, name: Active, href: '/examples/{{app}}/#/active', region: region todos, nearby: All Completed, path: section>div>footer>ul>li>a, box: [746, 343, 38, 16]}
      - step: Click the "Completed" link
        means: click the "Completed" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: Completed
              was: {tag: a, role: link, name: Completed, href: '/examples/{{app}}/#/completed', region: region todos, nearby: All Active, path: section>div>footer>ul>li>a, box: [793, 283, 68, 16]}
      - step: Click "Clear completed"
        means: click "Clear completed"
        by: grammar
        plan:
          - op: click
            target:
              name: Clear completed
              was: {tag: button, role: button, name: Clear completed, id: clear-completed, region: region todos, nearby: 1 item left All Active Completed, path: section>footer>button, box: [933, 282, 117, 20]}
      - step: Click the "All" link
        means: click the "All" link
        by: grammar
        plan:
          - op: click
            target:
              role: link
              name: All
              was: {tag: a, role: link, name: All, href: '/examples/{{app}}/#/', region: region todos, nearby: Active Completed, path: section>footer>ul>li>a, box: [719, 225, 16, 16]}
    Edits and deletes in {{app}}:
      - step: Type "Water the fern" into "What needs to be done?" and press Enter
        means: fill "What needs to be done?" with "Water the fern"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              name: What needs to be done?
              was: {tag: input, role: textbox, name: todos, id: new-todo, placeholder: 'What needs to be done?', region: region todos, nearby: todos, path: section>header>input, box: [515, 146, 550, 66]}
            value: Water the fern
          - op: press
            value: Enter
      - step: Type "Repot the cactus" into "What needs to be done?" and press Enter
        means: fill "What needs to be done?" with "Repot the cactus"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              name: What needs to be done?
              was: {tag: input, role: textbox, name: todos, id: new-todo, placeholder: 'What needs to be done?', region: region todos, nearby: todos, path: section>header>input, box: [515, 146, 550, 66]}
            value: Repot the cactus
          - op: press
            value: Enter
      - step: Double-click "Water the fern"
        means: double click "Water the fern"
        by: grammar
        plan:
          - op: double_click
            target:
              name: Water the fern
              was: {tag: label, text: Water the fern, region: region, nearby: Repot the cactus, path: section>section>ul>li>div>label, box: [560, 213, 505, 59]}
      - step: Fill the focused field with "Mist the fern" and press Enter
        means: fill the focused field with "Mist the fern"; press Enter
        by: grammar
        plan:
          - op: fill
            target:
              role: field
              state: focused
              was: {tag: input, role: textbox, class: edit, region: region, nearby: Repot the cactus, path: section>section>ul>li>input, box: [558, 213, 506, 61]}
            value: Mist the fern
          - op: press
            value: Enter
      - step: Hover over "Repot the cactus"
        means: hover "Repot the cactus"
        by: grammar
        plan:
          - op: hover
            target:
              name: Repot the cactus
              was: {tag: label, text: Repot the cactus, region: region, nearby: Mist the fern, path: section>section>ul>li>div>label, box: [560, 272, 505, 59]}
      - step: Click the button in the "Repot the cactus" row
        means: click the button in the "Repot the cactus" row
        by: grammar
        plan:
          - op: click
            target:
              role: button
              in:
                role: row
                name: Repot the cactus
              was: {tag: button, role: button, class: destroy, row: Repot the cactus, region: region, nearby: Repot the cactus, path: section>section>ul>li>div>button, box: [1015, 282, 40, 40]}
