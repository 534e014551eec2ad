ALTER TABLE accounts ADD COLUMN email TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN is_disabled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN mail_on_create BIGINT NOT NULL DEFAULT 1;
ALTER TABLE accounts ADD COLUMN mail_on_expiry BIGINT NOT NULL DEFAULT 1;
ALTER TABLE accounts ADD COLUMN mail_on_alert BIGINT NOT NULL DEFAULT 1;

ALTER TABLE api_keys ADD COLUMN last_used_at BIGINT;
CREATE INDEX api_keys_by_account ON api_keys (account_id, id);

ALTER TABLE audit ADD COLUMN target TEXT NOT NULL DEFAULT '';
UPDATE audit SET target = (SELECT code FROM links WHERE links.id = audit.link_id);
-- What is not about a link is rare, and would otherwise be sought among millions of entries.
CREATE INDEX audit_without_links ON audit (id) WHERE link_id IS NULL;

-- 0 until the owner has been warned of the expiry, then 1, and 2 once it has been announced.
ALTER TABLE links ADD COLUMN expiry_stage BIGINT NOT NULL DEFAULT 0;
CREATE INDEX links_by_expiry ON links (expiry_stage, expires_at) WHERE expires_at IS NOT NULL;

CREATE INDEX idempotent_creates_by_age ON idempotent_creates (at);

CREATE TABLE webhooks (
    id {id},
    url TEXT NOT NULL,
    secret TEXT NOT NULL,
    events TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    disabled_reason TEXT NOT NULL
);

-- States: 0 pending, 1 retrying, 2 dead, 3 delivered. Times are by the database's clock.
-- While a row has a claim, due_at is the end of that claim's lease. Once delivered, it is when.
CREATE TABLE outbox (
    id {id},
    nonce TEXT NOT NULL,
    channel TEXT NOT NULL,
    event TEXT NOT NULL,
    recipient TEXT NOT NULL,
    link_id BIGINT,
    state BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    trying_since BIGINT,
    claim TEXT,
    last_error TEXT,
    payload TEXT NOT NULL
);
CREATE INDEX outbox_by_due_time ON outbox (channel, due_at) WHERE state < 2;
CREATE INDEX outbox_by_state ON outbox (state, id, channel);
CREATE INDEX outbox_by_link ON outbox (link_id) WHERE link_id IS NOT NULL;

CREATE TABLE outbox_attempts (
    outbox_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    node_id TEXT NOT NULL,
    took BIGINT NOT NULL,
    delivered BIGINT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (outbox_id, number)
) {keyed};

-- Alerts that have been sent, and whose end has not.
CREATE TABLE raised_alerts (
    alert_key TEXT NOT NULL PRIMARY KEY,
    body TEXT NOT NULL
) {keyed};
