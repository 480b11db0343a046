# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  offer.spec.yaml:
    Finds the nearest nursery, after dark:
      - step: Click "Find my nursery"
        means: click "Find my nursery"
        by: grammar
        plan:
          - op: click
            target:
              name: Find my nursery
              was: {tag: button, role: button, name: Find my nursery, id: locate, class: quiet, nearby: London, path: main>p>button, box: [176, 406, 181, 40]}
    Keeps the reminder:
      - step: The "Remind me tomorrow" checkbox is checked
        means: the "Remind me tomorrow" checkbox is checked
        by: grammar
        plan:
          - op: check_state
            target:
              role: checkbox
              name: Remind me tomorrow
              was: {tag: input, role: checkbox, name: Remind me tomorrow, id: remind, type: checkbox, nearby: Remind me tomorrow, path: main>p>label>input, box: [180, 330, 13, 13]}
            name: checked
      - step: Untick "Remind me tomorrow"
        means: untick "Remind me tomorrow"
        by: grammar
        plan:
          - op: tick
            target:
              name: Remind me tomorrow
              was: {tag: input, role: checkbox, name: Remind me tomorrow, id: remind, type: checkbox, nearby: Remind me tomorrow, path: main>p>label>input, box: [180, 330, 13, 13]}
            not: true
