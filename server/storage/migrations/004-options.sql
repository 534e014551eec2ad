-- Tags as typed, one a line. link_tags finds links by them.
ALTER TABLE links ADD COLUMN tags TEXT NOT NULL DEFAULT '';
ALTER TABLE links ADD COLUMN forwards_query BIGINT NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN password_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE links ADD COLUMN max_clicks BIGINT;
-- Of an imported row that had no code, so that importing it again finds this link.
ALTER TABLE links ADD COLUMN import_hash BIGINT;
CREATE INDEX links_by_owner ON links (owner_id, created_at, id);
CREATE INDEX limited_links_by_age ON links (created_at, id) WHERE max_clicks IS NOT NULL;
CREATE INDEX links_by_domain ON links (domain, created_at, id) WHERE domain <> '';
CREATE INDEX erased_links_by_time ON links (updated_at) WHERE destination = '';
CREATE INDEX links_by_import_hash ON links (import_hash) WHERE import_hash IS NOT NULL;

CREATE TABLE link_tags (
    folded_tag TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    link_id BIGINT NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (folded_tag, created_at, link_id)
) {keyed};

-- Every link has a row, so that one index orders them all by clicks.
INSERT INTO link_clicks (link_id, clicks)
    SELECT id, 0 FROM links WHERE NOT EXISTS (SELECT 1 FROM link_clicks WHERE link_id = links.id);
CREATE INDEX link_clicks_by_count ON link_clicks (clicks, link_id);

-- A link's clicks in an hour or a day, as server/domain/Tally.h has them. Link 0 is all links together.
-- The time comes first, so that a batch of clicks rewrites few pages.
CREATE TABLE click_tallies (
    start BIGINT NOT NULL,
    link_id BIGINT NOT NULL,
    counts TEXT NOT NULL,
    PRIMARY KEY (start, link_id)
);
CREATE TABLE click_periods (start {id});

-- The default domain is '', and has a row only once it has had a target.
CREATE TABLE domains (
    host TEXT NOT NULL PRIMARY KEY,
    root_url TEXT,
    not_found_url TEXT
) {keyed};

-- server/storage/SearchIndex.h explains these two. They follow from links, and may be emptied.
CREATE TABLE search_blocks (id {id}, newest BIGINT NOT NULL);
CREATE TABLE search_bits (id {id}, bits TEXT NOT NULL);
