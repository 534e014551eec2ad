-- Rows for a database that has had the first three migrations. The key is the tests' admin key.
INSERT INTO installation (id, installed_at, permutation_key, next_code_number)
    VALUES ('877c30b960e87f83', 1700000000000, 'b8e88a013fab744bb441ab5529d64254', 1000);
INSERT INTO accounts (name, role, created_at) VALUES ('admin', 'admin', 1700000000000);
INSERT INTO api_keys (account_id, key_hash, created_at)
    VALUES (1, 'ef63a4444f676e9db0d4c6fe2bd66eba52d30e66d53923bfb40883ab553a585f', 1700000000000);
INSERT INTO links (code, domain, folded_code, is_alias, owner_id, created_at, updated_at, revoked_at, version,
                   redirect_status, is_strict, destination_hash, title, folded_title, destination)
    VALUES ('Sale', '', 'sale', 1, 1, 1700000001000, 1700000001000, NULL, 1, 302, 0, 1, 'Spring', 'spring',
            'https://example.org/sale'),
           ('aB3dE6g', '', 'ab3de6g', 0, 1, 1700000002000, 1700000002000, NULL, 1, 302, 0, 2, '', '',
            'https://example.org/plain'),
           ('off', '', 'off', 1, 1, 1700000003000, 1700000004000, 1700000004000, 2, 302, 0, 3, '', '',
            'https://example.org/off');
-- A link without clicks had no row.
INSERT INTO link_clicks (link_id, clicks) VALUES (1, 7);
INSERT INTO audit (at, actor_id, actor_name, action, link_id, version, changes, target)
    VALUES (1700000001000, 1, 'admin', 'link.created', 1, 1, '{}', 'Sale');
