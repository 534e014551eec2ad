-- Every node that may be serving from its cache. Its times are by the database's clock.
CREATE TABLE nodes (
    id TEXT NOT NULL PRIMARY KEY,
    folder TEXT NOT NULL,
    run TEXT NOT NULL,
    epoch BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    serves_until BIGINT NOT NULL,
    trace TEXT NOT NULL
) {keyed};

-- What each node last said of itself, and each second of its last hour, as JSON.
CREATE TABLE node_statuses (
    node_id TEXT NOT NULL PRIMARY KEY,
    stored_at BIGINT NOT NULL,
    body TEXT NOT NULL
) {keyed};

CREATE TABLE node_seconds (
    at BIGINT NOT NULL,
    node_id TEXT NOT NULL,
    stored_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (at, node_id)
) {keyed};
CREATE INDEX node_seconds_by_arrival ON node_seconds (stored_at);

-- One row, rewritten all the time, so that a replica's copy of it tells the replica's age.
CREATE TABLE heartbeat (
    id {id},
    at BIGINT NOT NULL
);
INSERT INTO heartbeat (id, at) VALUES (1, {now});

-- Operators' standing orders: callers blocked or exempt, replicas taken out, nodes drained.
CREATE TABLE controls (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    value TEXT NOT NULL,
    expires_at BIGINT,
    PRIMARY KEY (kind, target)
) {keyed};
