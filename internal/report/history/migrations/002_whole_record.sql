-- A run has its row from the moment that it is queued.
ALTER TABLE runs ADD COLUMN state         TEXT NOT NULL DEFAULT '';    -- queued, running, passed, failed, cancelled or error
ALTER TABLE runs ADD COLUMN kind          TEXT NOT NULL DEFAULT 'run'; -- run, explore or write
ALTER TABLE runs ADD COLUMN not_run       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN possible_bugs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN request       TEXT NOT NULL DEFAULT '{}';  -- JSON: what it was asked
ALTER TABLE runs ADD COLUMN found         TEXT NOT NULL DEFAULT '{}';  -- JSON: notes, flows, possible bugs and a draft
ALTER TABLE runs ADD COLUMN activity      TEXT NOT NULL DEFAULT '';    -- what it is doing now
ALTER TABLE runs ADD COLUMN webhook       TEXT NOT NULL DEFAULT '';    -- how the delivery of its outcome went

UPDATE runs SET state = CASE
    WHEN interrupted THEN 'cancelled'
    WHEN error = '' AND failed = 0 THEN 'passed'
    WHEN passed + failed + flaky + skipped = 0 THEN 'error'
    ELSE 'failed'
END;

CREATE INDEX runs_by_state ON runs (state);
