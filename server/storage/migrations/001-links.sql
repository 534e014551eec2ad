-- Times are milliseconds since 1970. server/storage/Sql.h explains the words in braces.

-- One row.
CREATE TABLE installation (
    id TEXT NOT NULL PRIMARY KEY,
    installed_at BIGINT NOT NULL,
    permutation_key TEXT NOT NULL,
    next_code_number BIGINT NOT NULL
);

CREATE TABLE accounts (
    id {id},
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE api_keys (
    id {id},
    account_id BIGINT NOT NULL,
    key_hash TEXT NOT NULL UNIQUE,
    name TEXT,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);

-- Rows are never deleted, so that a code is never given out twice. The default domain is ''.
CREATE TABLE links (
    id {id},
    code TEXT NOT NULL,
    domain TEXT NOT NULL,
    folded_code TEXT NOT NULL,
    is_alias BIGINT NOT NULL,
    owner_id BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    expires_at BIGINT,
    revoked_at BIGINT,
    version BIGINT NOT NULL,
    redirect_status BIGINT NOT NULL,
    is_strict BIGINT NOT NULL,
    destination_hash BIGINT NOT NULL,
    title TEXT NOT NULL,
    folded_title TEXT NOT NULL,
    destination TEXT NOT NULL
);

-- A link's key is (code, domain). The folded code follows from the code, so leading with it changes
-- nothing about uniqueness, and lets this one index serve lookups in any letter case too.
CREATE UNIQUE INDEX links_by_code ON links (folded_code, domain, code);
CREATE INDEX links_by_age ON links (created_at, id);
CREATE INDEX revoked_links_by_age ON links (created_at, id) WHERE revoked_at IS NOT NULL;
CREATE INDEX expiring_links_by_age ON links (created_at, id) WHERE expires_at IS NOT NULL;
CREATE INDEX links_by_destination ON links (destination_hash);

-- Apart from links, so that a batch of clicks rewrites few pages.
CREATE TABLE link_clicks (
    link_id {id},
    clicks BIGINT NOT NULL
);

-- The last batch of clicks that each node wrote, so that a retried one counts once.
CREATE TABLE click_batches (
    node_id TEXT NOT NULL PRIMARY KEY,
    run TEXT NOT NULL,
    number BIGINT NOT NULL
) {keyed};

CREATE TABLE audit (
    id {id},
    at BIGINT NOT NULL,
    actor_id BIGINT NOT NULL,
    actor_name TEXT NOT NULL,
    action TEXT NOT NULL,
    link_id BIGINT,
    version BIGINT,
    changes TEXT
);
CREATE INDEX audit_by_link ON audit (link_id, id);

-- One row: the end of the change log.
CREATE TABLE change_head (
    id {id},
    epoch BIGINT NOT NULL,
    number BIGINT NOT NULL,
    lineage TEXT NOT NULL
);
INSERT INTO change_head (id, epoch, number, lineage) VALUES (1, 0, 0, '');

CREATE TABLE changes (
    number {id},
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    at BIGINT NOT NULL
);

-- What a create with an Idempotency-Key did. A batch has a row for each item that succeeded.
CREATE TABLE idempotent_creates (
    account_id BIGINT NOT NULL,
    idempotency_key TEXT NOT NULL,
    item BIGINT NOT NULL,
    request_hash TEXT NOT NULL,
    code TEXT NOT NULL,
    domain TEXT NOT NULL,
    link_id BIGINT NOT NULL,
    reused BIGINT NOT NULL,
    answer TEXT,
    at BIGINT NOT NULL
);
CREATE UNIQUE INDEX idempotent_creates_by_key ON idempotent_creates (account_id, idempotency_key, item);
CREATE INDEX idempotent_creates_by_link ON idempotent_creates (link_id);
