# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  list.feature:
    Adding a plant:
      - step: I click the "Add" button
        means: click the "Add" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Add
              was: {tag: button, role: button, name: Add, region: form Watering list, nearby: Plant, path: form>button, box: [226, 80, 40, 21]}
      - step: I fill "Plant" with "Cactus"
        means: fill "Plant" with "Cactus"
        by: grammar
        plan:
          - op: fill
            target:
              name: Plant
              was: {tag: input, role: textbox, name: Plant, field: plant, region: form Watering list, nearby: Plant, path: form>label>input, box: [45, 80, 177, 21]}
            value: Cactus
