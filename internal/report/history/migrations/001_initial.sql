CREATE TABLE runs (
    id            TEXT PRIMARY KEY,
    started_ms    INTEGER NOT NULL, -- Unix time
    duration_ms   INTEGER NOT NULL,
    base_url      TEXT NOT NULL,
    model         TEXT NOT NULL,
    shard         TEXT NOT NULL,
    frozen        INTEGER NOT NULL,
    interrupted   INTEGER NOT NULL,
    error         TEXT NOT NULL,    -- failures that belong to no test
    passed        INTEGER NOT NULL,
    failed        INTEGER NOT NULL,
    flaky         INTEGER NOT NULL,
    skipped       INTEGER NOT NULL,
    model_calls   INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost_usd      REAL NOT NULL
);
CREATE INDEX runs_by_start ON runs (started_ms, id);

CREATE TABLE tests (
    id          INTEGER PRIMARY KEY,
    run_id      TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    file        TEXT NOT NULL,
    name        TEXT NOT NULL,
    line        INTEGER NOT NULL,
    status      TEXT NOT NULL,
    duration_ms INTEGER NOT NULL,
    error       TEXT NOT NULL,
    blame       TEXT NOT NULL,
    cause       TEXT NOT NULL
);
CREATE INDEX tests_by_run ON tests (run_id);
CREATE INDEX tests_by_name ON tests (file, name);

CREATE TABLE steps (
    test_id     INTEGER NOT NULL REFERENCES tests ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    line        INTEGER NOT NULL,
    text        TEXT NOT NULL,
    status      TEXT NOT NULL,
    via         TEXT NOT NULL,
    healed      INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    PRIMARY KEY (test_id, position)
) WITHOUT ROWID;

CREATE TABLE heals (
    test_id     INTEGER NOT NULL REFERENCES tests ON DELETE CASCADE,
    heal_id     TEXT NOT NULL,
    step        TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    confidence  REAL NOT NULL,
    original    TEXT NOT NULL,
    replacement TEXT NOT NULL,
    reasoning   TEXT NOT NULL
);
CREATE INDEX heals_by_test ON heals (test_id);
