# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  tools.spec.yaml:
    Seeds the basket through the API:
      - step: The basket count is 2
        means: '"basket count" is "2"'
        by: grammar
        plan:
          - op: check_text
            target:
              name: basket count
              was: {tag: span, testid: basket-count, class: badge, region: navigation Main, nearby: Basket, path: header>nav>a>span, box: [1006, 26, 25, 18]}
            value: "2"
