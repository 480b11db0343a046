# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  network.spec.yaml:
    Tells the server, and nobody else:
      - step: Click "Add to basket"
        means: click "Add to basket"
        by: grammar
        plan:
          - op: click
            target:
              name: Add to basket
              was: {tag: button, role: button, name: Add to basket, region: form, nearby: Quantity, path: main>div>div>form>button, box: [822, 310, 160, 40]}
