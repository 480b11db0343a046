# Recorded by openqa. Commit this file; `means` says in English what each step does.
version: 1
sources:
  care.spec.yaml:
    Downloads the guide:
      - step: Download "Download the care guide"
        means: download "Download the care guide"
        by: grammar
        plan:
          - op: download
            target:
              name: Download the care guide
              was: {tag: a, role: link, name: Download the care guide, href: /care-guide.txt, class: button, nearby: 'Plant care Water when the soil is dry, and turn the pot every week. Ask the', path: main>p>a, box: [176, 207, 259, 40]}
    Sends a photo:
      - step: Upload "leaf.svg" to "Photo"
        means: upload "leaf.svg" to "Photo"
        by: grammar
        plan:
          - op: upload
            target:
              name: Photo
              was: {tag: input, role: button, name: Photo, field: photo, type: file, region: form Ask the plant doctor, nearby: Photo, path: main>form>label>input, box: [201, 380, 430, 40]}
            values: [leaf.svg]
      - step: Click the "Upload" button
        means: click the "Upload" button
        by: grammar
        plan:
          - op: click
            target:
              role: button
              name: Upload
              was: {tag: button, role: button, name: Upload, region: form Ask the plant doctor, nearby: Photo, path: main>form>button, box: [201, 437, 430, 40]}
