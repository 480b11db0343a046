openapi: 3.1.0
info:
  title: openqa dashboard
  version: "1"
  description: >-
    Every request needs a token: OPENQA_TOKEN, or the one in the address that `openqa serve` prints.
    Without one the answer is 401; from a foreign Host or Origin, 403; with a body over 1 MiB, 413.
servers: [{url: "http://127.0.0.1:8899"}]
security: [{token: []}]

paths:
  /api/openapi.json:
    get:
      operationId: describe
      summary: This description
      responses:
        "200": {description: The description, content: {application/json: {schema: {type: object}}}}
        default: &error {$ref: "#/components/responses/Error"}

  /api/runs:
    get:
      operationId: listRuns
      summary: List the runs, the newest first
      parameters: [{name: limit, in: query, schema: {type: integer, minimum: 1, default: 100}}]
      responses:
        "200":
          description: Those that wait or run, and those in the history
          content:
            application/json:
              schema: {type: object, required: [runs], properties: {runs: {type: array, items: {$ref: "#/components/schemas/Run"}}}}
        default: *error
    post:
      operationId: startRun
      summary: Queue a run
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}}
      responses:
        "202":
          description: It is queued
          headers: {Location: {description: Where its status is, schema: {type: string}}}
          content: &run {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        "400": {description: The request is wrong, content: &problem {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
        "409": {description: The run that rerunOf names has no test to run again or lacks its URL, content: *problem}
        "429": {description: The queue is full, headers: {Retry-After: {schema: {type: integer}}}, content: *problem}
        default: *error
  /api/runs/{id}:
    parameters: &id [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: showRun
      summary: A run's status
      responses:
        "200": {description: The run as it stands, content: *run}
        default: *error
  /api/runs/{id}/cancel:
    parameters: *id
    post:
      operationId: cancelRun
      summary: Cancel a run. One that has ended stays as it is
      responses:
        "202": {description: It has been told to stop, content: *run}
        "409": {description: Another process runs it, content: *problem}
        default: *error
  /api/runs/{id}/events:
    parameters: *id
    get:
      operationId: streamEvents
      summary: Follow a run from its first event to its end
      description: |
        Server-sent events, whose data is JSON. A run that has ended, or that another process runs, is told
        from its record: with no `tried` or `test` events, and no IDs.

        | Type | Data |
        |---|---|
        | `status` | The Run, whenever it changes |
        | `notice` | A string |
        | `flow` | `name`, `priority`, `steps`, `why` and `fate`: found, kept or dropped |
        | `tried` | A step tried in the search for flows: `flow`, `text`, `ok` |
        | `finding` | A possible bug: `title`, `detail`, `url` |
        | `test` | `kind` (planned, started, step or done), the test's `key`, and a `test` or `step` as in the report |
        | `trial` | The same, for a flow that is being tried out |
        | `draft` | For a scenario, the `path` and `text` of its unsaved spec |
        | `result` | Every test, as it ended |
        | `end` | The Run; always the last |
      parameters:
        - {name: Last-Event-ID, in: header, description: Resume after this event, schema: {type: integer}}
        - {name: wait, in: query, description: "With false, send the events so far and close", schema: {type: boolean, default: true}}
      responses:
        "200": {description: The stream, content: {text/event-stream: {schema: {type: string}}}}
        default: *error
  /api/runs/{id}/report:
    parameters: *id
    get:
      operationId: showReport
      summary: A run's report, in the format of latest.json
      responses:
        "200": {description: The report, content: {application/json: {schema: {type: object, required: [version, id, modelCalls, tests]}}}}
        "404": {description: "No such run, or it has no report", content: *problem}
        "409": {description: The run has not ended, content: *problem}
        default: *error

  /api/project:
    get:
      operationId: showProject
      summary: What a run would use unless told otherwise
      responses:
        "200":
          description: The project
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                properties: {id: {type: string, description: Tells it from a project of the same name}, name: &text {type: string}, version: *text, url: *text, model: *text, frozen: &flag {type: boolean}, screenshots: *text, projects: {type: array, items: *text}}
        default: *error
  /api/specs:
    get:
      operationId: listSpecs
      summary: List the specs
      responses:
        "200":
          description: The specs, and the folder for new ones
          content:
            application/json:
              schema: {type: object, required: [folder, specs], properties: {folder: *text, specs: {type: array, items: {$ref: "#/components/schemas/Outline"}}}}
        default: *error
  /api/specs/{path}:
    parameters: &path [{name: path, in: path, required: true, description: From the project's root, schema: *text}]
    get:
      operationId: readSpec
      summary: Read a spec
      responses:
        "200": {description: Its text and version, content: &file {application/json: {schema: {$ref: "#/components/schemas/File"}}}}
        default: *error
    put:
      operationId: saveSpec
      summary: Save a spec, unless it has changed on disk
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: *text
                version: {type: string, description: The one that was read. None creates the file}
                draftOf: {type: string, description: "The ID of the scenario's run that wrote it, whose recordings become its lock file"}
      responses:
        "200": {description: It is saved, content: *file}
        "409": {description: The file is no longer at that version; nothing was written, content: *problem}
        default: *error
  /api/check:
    post:
      operationId: checkSpec
      summary: Parse a spec's text without saving it
      requestBody: {required: true, content: *file}
      responses:
        "200": {description: What the parser found, content: {application/json: {schema: {$ref: "#/components/schemas/Outline"}}}}
        default: *error
  /api/code/{path}:
    parameters: *path
    get:
      operationId: showCode
      summary: A spec as generated Go
      responses: &code
        "200":
          description: The code, with the steps that could not be exported and any notes on the rest
          content:
            application/json:
              schema: {type: object, required: [path, text], properties: {path: *text, text: *text, gaps: &lines {type: array, items: *text}, notes: *lines}}
        "409": {description: The spec cannot be turned into it, content: *problem}
        default: *error
  /api/export/{path}:
    parameters: *path
    post:
      operationId: exportSpec
      summary: Runs a spec, and gives what it did as plain playwright-go
      responses: *code

  /api/live:
    post:
      operationId: openLive
      summary: Run a test up to a line and hold its page open, in place of any other
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [path, line], properties: {path: *text, line: {type: integer}}}}}}
      responses: &liveAnswer
        "200":
          description: What came of it, as `openqa live` prints with --json
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties: {status: {enum: [passed, failed]}, message: *text, step: *text, plan: *text, error: *text, url: *text, line: {type: integer}}
        default: *error
  /api/live/step:
    post:
      operationId: stepLive
      summary: Run a step on the live page
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [step], properties: {step: *text}}}}}
      responses: *liveAnswer
  /api/live/pick:
    post:
      operationId: pickLive
      summary: Name the element at a point of the live page's picture
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {x: {type: number}, "y": {type: number}}}}}}
      responses:
        "200": {description: Its target, content: {application/json: {schema: {type: object, required: [target], properties: {target: *text, role: *text}}}}}
        default: *error
  /api/live/page:
    get:
      operationId: showLive
      summary: A picture of the live page, with secrets blotted out
      responses:
        "200": {description: The viewport, content: {image/png: {}}}
        default: *error
  /api/live/close:
    post:
      operationId: closeLive
      summary: Run the live test's teardown, and close its page
      responses: *liveAnswer

  /api/insights:
    get:
      operationId: showInsights
      summary: The trend, flakiest and slowest tests, heals and model usage
      parameters: [{name: runs, in: query, description: How many of the last runs to look at, schema: {type: integer, minimum: 1, default: 20}}]
      responses:
        "200":
          description: Each list is null when it would be empty
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                properties: {trend: &list {type: [array, "null"]}, flakiest: *list, slowest: *list, heals: *list, models: *list, steps: *list}
        default: *error
  /api/heals:
    get:
      operationId: listHeals
      summary: List the heals, the newest first
      responses:
        "200": &heals
          description: The heals as the lock files have them stand, in the format of healing_stats.json, and how many healed steps those files hold
          content:
            application/json:
              schema: {type: object, required: [heals, inUse], properties: {inUse: {type: integer}, heals: {type: array, items: {type: object, required: [id, outcome, confidence, original, replacement]}}}}
        default: *error
  /api/heals/{id}/apply:
    parameters: *id
    post:
      operationId: applyHeal
      summary: Write a proposed or undone heal to its lock file
      responses: &review
        "200": *heals
        "409": {description: "The heal was refused, or the recording has changed since", content: *problem}
        default: *error
  /api/heals/{id}/dismiss:
    parameters: *id
    post:
      operationId: dismissHeal
      summary: Turn a proposal down, and change no recording
      responses: *review
  /api/heals/{id}/undo:
    parameters: *id
    post:
      operationId: undoHeal
      summary: Put back the recording that a heal replaced, or dismiss a proposal
      responses: *review

  /api/settings:
    get:
      operationId: showSettings
      summary: The user's saved settings, without the keys
      responses: &settings
        "200": {description: The settings, content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
        default: *error
    put:
      operationId: saveSettings
      summary: Save settings by variable name. An empty value forgets one
      requestBody: {required: true, content: {application/json: {schema: {type: object, additionalProperties: *text}}}}
      responses: *settings
  /api/settings/test:
    post:
      operationId: testModel
      summary: Send one small prompt to a model, by default the one in force
      requestBody: {content: {application/json: {schema: {type: object, properties: {model: *text}}}}}
      responses:
        "200":
          description: It answered, and called a tool
          content: {application/json: {schema: {type: object, properties: {model: *text, durationMs: &count {type: integer}}}}}
        "502": {description: It did not, content: *problem}
        default: *error

webhooks:
  run.ended:
    post:
      operationId: runEnded
      summary: A run has ended, in any way
      security: []
      parameters:
        - {name: X-Openqa-Signature, in: header, required: true, description: "sha256= and the body's HMAC-SHA256 in hex", schema: *text}
        - {name: X-Openqa-Delivery, in: header, required: true, description: The same in every try, schema: *text}
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {event: {const: run.ended}, sent: &time {type: string, format: date-time}, run: {$ref: "#/components/schemas/Run"}}}
      responses:
        2XX: {description: Accepted}
        default: {description: "After a 5xx, 408, 429 or no answer it is sent again, up to five times in all"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Error: {description: What went wrong, content: *problem}
  schemas:
    Error: {type: object, required: [error], properties: {error: *text}}
    RunRequest:
      type: object
      description: An empty one runs every test. Give at most one of paths, rerunOf, explore and scenario.
      additionalProperties: false
      properties:
        paths: {type: array, items: *text, description: "Specs, folders, globs or FILE:LINE, from the project's root"}
        rerunOf: {type: string, description: "The ID of a run: run the tests that failed or were not run, with the same URL and options"}
        explore: {type: boolean, description: "Find flows at url, write their specs and run them"}
        scenario: {type: string, description: "Try this at url and give its spec in a draft event, saving nothing"}
        url: {type: string, description: "The base URL, as for --url"}
        model: {type: string, description: "PROVIDER/NAME, or none"}
        project: {type: string, description: As for --project}
        tags: {type: string, description: As for --tags}
        grep: {type: string, description: As for --grep}
        frozen: {type: boolean, description: As for --frozen}
        screenshots: {enum: [failure, all, none]}
        webhook: {type: string, description: "Where to post the outcome, instead of the server's own webhook"}
    Run:
      type: object
      additionalProperties: false
      required: [id, kind, status, started, durationMs, tests, counts, usage, hasReport]
      properties:
        id: *text
        kind: {enum: [run, explore, write]}
        title: *text
        headline: {type: string, description: How it stands in a few words}
        possibleBugs: {type: integer, description: How many exploring met}
        status: {enum: [queued, running, passed, failed, cancelled, error], description: An error is an end with no verdict}
        activity: {type: string, description: What it is doing now}
        started: *time
        durationMs: *count
        baseUrl: *text
        model: *text
        tests: {type: integer, description: How many there are to run}
        counts: {type: object, properties: {passed: *count, failed: *count, flaky: *count, skipped: *count, notRun: *count}}
        usage: {type: object, properties: {requests: *count, inputTokens: *count, cachedTokens: *count, outputTokens: *count, costUsd: {type: number}}}
        error: {type: string, description: What went wrong outside any test}
        hasReport: *flag
        webhook: {type: string, description: "delivered, or failed: and why"}
    File:
      type: object
      additionalProperties: false
      required: [path, text]
      properties: {path: *text, text: *text, version: *text}
    Outline:
      type: object
      additionalProperties: false
      properties:
        path: *text
        name: *text
        tests: *count
        problems:
          type: array
          items: {type: object, additionalProperties: false, properties: {line: *count, column: *count, message: *text, warning: *flag, fix: *text}}
    Settings:
      type: object
      additionalProperties: false
      properties:
        path: {type: string, description: The file that holds them}
        providers: {type: array, items: {type: object, properties: {name: *text, key: *text, baseUrl: *text}}}
        settings:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              name: *text
              secret: *flag
              saved: *flag
              overridden: {type: boolean, description: The environment or the project decides it}
              savedValue: {type: string, description: Never given for a secret}
              value: {type: string, description: The one in force; never given for a secret}
