-- The keys that sign our messages. Of each seal, the newest is published before it signs, and the one before it signs.
CREATE TABLE lti_keys (
    seal       TEXT NOT NULL, -- names the secret that encrypts the key
    generation INTEGER NOT NULL,
    public_key TEXT NOT NULL, -- a JWK
    sealed_key TEXT NOT NULL, -- the private JWK, as a JWE
    created_at BIGINT NOT NULL,
    PRIMARY KEY (seal, generation)
);

CREATE TABLE lti_registrations (
    id         TEXT PRIMARY KEY,
    tenant     TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    issuer     TEXT NOT NULL,
    client_id  TEXT NOT NULL,
    platform   TEXT NOT NULL, -- JSON, as in version 1 of the REST API
    created_at BIGINT NOT NULL,
    UNIQUE (issuer, client_id)
);

CREATE TABLE lti_invitations (
    digest     TEXT PRIMARY KEY,
    tenant     TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    used       INTEGER NOT NULL DEFAULT 0,
    expires_at BIGINT NOT NULL
);

-- A login that waits for its launch. A used one stays until it expires, so that a replay can be named as one.
CREATE TABLE lti_logins (
    state          TEXT PRIMARY KEY,
    nonce          TEXT NOT NULL,
    registration   TEXT NOT NULL REFERENCES lti_registrations (id) ON DELETE CASCADE,
    storage_target TEXT,
    used           INTEGER NOT NULL DEFAULT 0,
    expires_at     BIGINT NOT NULL
);

CREATE INDEX lti_logins_by_expiry ON lti_logins (expires_at);

-- A launch in which a teacher is choosing an item.
CREATE TABLE lti_selections (
    id           TEXT PRIMARY KEY,
    registration TEXT NOT NULL REFERENCES lti_registrations (id) ON DELETE CASCADE,
    author       TEXT NOT NULL,
    launch       TEXT NOT NULL, -- JSON
    expires_at   BIGINT NOT NULL
);

-- What a teacher added to a course. It never changes, and the LMS carries its id into copies of the course.
CREATE TABLE lti_items (
    id         TEXT PRIMARY KEY,
    tenant     TEXT NOT NULL REFERENCES tenants (id) ON DELETE CASCADE,
    course     TEXT NOT NULL,
    author     TEXT,
    kind       TEXT NOT NULL,
    title      TEXT NOT NULL,
    content    TEXT NOT NULL, -- JSON, as in version 1 of the REST API
    created_at BIGINT NOT NULL
);

CREATE INDEX lti_items_by_tenant ON lti_items (tenant, created_at);

-- An item at one of the LMS's links. Of the items that a link has shown, only the active one may write to its column.
CREATE TABLE lti_links (
    course       TEXT NOT NULL,
    link         TEXT NOT NULL,
    item         TEXT NOT NULL REFERENCES lti_items (id) ON DELETE CASCADE,
    registration TEXT NOT NULL REFERENCES lti_registrations (id) ON DELETE CASCADE,
    assignment   TEXT UNIQUE REFERENCES assignments (id) ON DELETE CASCADE,
    line_item    TEXT,
    active       INTEGER NOT NULL,
    PRIMARY KEY (course, link, item)
);

-- The outbox: each learner's score that counts, and how far its delivery has come.
CREATE TABLE lti_grades (
    assignment      TEXT NOT NULL REFERENCES lti_links (assignment) ON DELETE CASCADE,
    learner         TEXT NOT NULL,
    score           DOUBLE PRECISION NOT NULL,
    state           TEXT NOT NULL,
    problem         TEXT,
    stamp           BIGINT NOT NULL,
    spent_stamp     BIGINT NOT NULL,
    queued_at       BIGINT NOT NULL,
    due_at          BIGINT NOT NULL,
    claimed_until   BIGINT NOT NULL,
    delivered_score DOUBLE PRECISION,
    PRIMARY KEY (assignment, learner),
    FOREIGN KEY (assignment, learner) REFERENCES enrolments (assignment, learner) ON DELETE CASCADE
);

CREATE INDEX lti_grades_due ON lti_grades (state, due_at);
