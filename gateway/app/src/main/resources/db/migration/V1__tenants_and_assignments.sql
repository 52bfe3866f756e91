-- Every migration runs on both SQLite and PostgreSQL. Times are milliseconds since 1970, in UTC.

CREATE TABLE tenants (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

INSERT INTO tenants (id, name, created_at) VALUES ('default', 'Default', 0);

CREATE TABLE api_keys (
    id         TEXT PRIMARY KEY,
    tenant     TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    digest     TEXT NOT NULL UNIQUE,
    label      TEXT NOT NULL,
    role       TEXT NOT NULL,
    course     TEXT,
    learner    TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    revoked_at BIGINT
);

CREATE INDEX api_keys_by_tenant ON api_keys (tenant);

CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    tenant     TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    subject    TEXT NOT NULL,
    name       TEXT,
    role       TEXT NOT NULL,
    courses    TEXT, -- a JSON array, or null for every course
    assignment TEXT,
    api_key    TEXT REFERENCES api_keys (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE assignments (
    id           TEXT PRIMARY KEY,
    tenant       TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    course       TEXT,
    title        TEXT NOT NULL,
    exercise     TEXT NOT NULL, -- JSON, as in version 1 of the REST API
    max_attempts INTEGER,
    due_at       BIGINT,
    scoring      TEXT NOT NULL,
    reveal       TEXT NOT NULL,
    created_at   BIGINT NOT NULL
);

CREATE INDEX assignments_by_tenant ON assignments (tenant, created_at);

-- A learner's place in an assignment. Submissions lock this row, so that they are counted one at a time.
CREATE TABLE enrolments (
    assignment     TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    learner        TEXT NOT NULL,
    name           TEXT,
    variant_seed   BIGINT NOT NULL,
    variant        TEXT NOT NULL, -- JSON, as in version 1 of the REST API
    draft          TEXT,          -- JSON
    attempts       INTEGER NOT NULL DEFAULT 0,
    best_score     DOUBLE PRECISION,
    last_score     DOUBLE PRECISION,
    submitted_at   BIGINT,
    extra_attempts INTEGER NOT NULL DEFAULT 0,
    extended_to    BIGINT,
    PRIMARY KEY (assignment, learner)
);

CREATE INDEX enrolments_by_learner ON enrolments (learner);

CREATE TABLE attempts (
    assignment      TEXT NOT NULL,
    learner         TEXT NOT NULL,
    number          INTEGER NOT NULL,
    idempotency_key TEXT,
    answers         TEXT NOT NULL, -- JSON
    grading         TEXT NOT NULL, -- JSON, as in version 1 of the REST API
    score           DOUBLE PRECISION NOT NULL,
    submitted_at    BIGINT NOT NULL,
    PRIMARY KEY (assignment, learner, number),
    UNIQUE (assignment, learner, idempotency_key),
    FOREIGN KEY (assignment, learner) REFERENCES enrolments (assignment, learner) ON DELETE CASCADE
);

CREATE INDEX attempts_in_order ON attempts (assignment, submitted_at, learner, number);

-- The questions of an attempt that were answered wrongly, so that a class's mistakes are counted without reading gradings.
CREATE TABLE mistakes (
    assignment TEXT NOT NULL,
    learner    TEXT NOT NULL,
    number     INTEGER NOT NULL,
    question   TEXT NOT NULL,
    mistake    TEXT,
    PRIMARY KEY (assignment, learner, number, question),
    FOREIGN KEY (assignment, learner, number) REFERENCES attempts (assignment, learner, number) ON DELETE CASCADE
);
