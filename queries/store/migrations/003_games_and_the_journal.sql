-- The rest of this migration needs the texts to be read, and is in `queries/ingest/upgrade.py`.

CREATE TABLE journal (
    entry INTEGER NOT NULL,
    recorded TIMESTAMP NOT NULL,
    kind VARCHAR NOT NULL,
    details VARCHAR NOT NULL,
    undone BOOLEAN NOT NULL
);

CREATE TABLE set_aside (entry INTEGER NOT NULL, part_id INTEGER, hand_id INTEGER, path VARCHAR);

CREATE TABLE games (
    game_id INTEGER NOT NULL,
    merged_into INTEGER,
    venue VARCHAR,
    first TIMESTAMP,
    last TIMESTAMP
);

CREATE TABLE doubts (
    game_id INTEGER NOT NULL,
    doubt VARCHAR NOT NULL,
    old_part INTEGER NOT NULL,
    new_part INTEGER NOT NULL,
    old_source VARCHAR NOT NULL,
    new_source VARCHAR NOT NULL,
    hand VARCHAR,
    new_day DATE
);

CREATE TEMP TABLE old_logs AS FROM logs;
DROP TABLE logs;
CREATE TABLE logs (
    part_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    own_game_id INTEGER NOT NULL,
    path VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    document_id VARCHAR NOT NULL,
    format VARCHAR NOT NULL,
    part VARCHAR NOT NULL,
    rules_name VARCHAR,
    rules_yaml VARCHAR,
    zone VARCHAR NOT NULL,
    seen INTEGER NOT NULL,
    hands INTEGER NOT NULL
);

CREATE TABLE match_keys (part_id INTEGER NOT NULL, key BIGINT NOT NULL);

ALTER TABLE hands ALTER game_id TYPE INTEGER USING NULL;

CREATE TEMP TABLE old_payments AS FROM payments ORDER BY rowid;
DROP TABLE payments;
CREATE VIEW payments AS
SELECT
    entry,
    (details -> 'games')::INTEGER[] AS games,
    (details ->> 'payer_id')::INTEGER AS payer_id,
    (details ->> 'payee_id')::INTEGER AS payee_id,
    (details ->> 'amount')::DECIMAL(18, 2) AS amount,
    details ->> 'unit' AS unit,
    details ->> 'rate' AS rate,
    recorded
FROM journal WHERE kind = 'payment' AND NOT undone;

-- What each tag or note is on. When a hand ceases to count, its marks go also to the text that
-- counts in its place. An id alone proves nothing, as that of a hand that gave way may be used again.
CREATE VIEW marked AS
WITH standing AS (FROM journal WHERE kind IN ('tag', 'note') AND NOT undone),
given AS (
    SELECT
        entry,
        (details ->> '$.hand.id')::INTEGER AS given_id,
        details ->> '$.hand.identity' AS identity,
        details ->> '$.hand.number' AS number,
        details ->> '$.hand.table' AS given_table,
        coalesce(merged_into, game_id) AS game_id
    FROM standing JOIN games ON game_id = (details ->> '$.hand.game')::INTEGER
),
own AS (
    SELECT entry, hand_id, status, document_id FROM hands JOIN given ON hand_id = given_id
    WHERE hands.identity = given.identity OR (hands.game_id, hands.number) = (given.game_id, given.number)
),
superseded AS (
    FROM given ANTI JOIN (
        FROM own WHERE status = 'counted' OR (status = 'removed' AND document_id IS NOT NULL)
    ) USING (entry)
),
heirs AS (
    SELECT entry, hand_id, 1 AS looseness FROM hands JOIN superseded USING (identity)
    WHERE status = 'counted' AND (document_id IS NULL OR hands.game_id = superseded.game_id)
    UNION ALL
    SELECT entry, hand_id, 2 FROM hands JOIN superseded USING (game_id, number)
    WHERE status = 'counted' AND (tournament IS NULL OR table_name = given_table)
)
SELECT entry, hand_id, NULL::INTEGER AS player_id FROM own
UNION ALL SELECT entry, arg_min(hand_id, (looseness, hand_id)), NULL FROM heirs GROUP BY entry
UNION ALL SELECT entry, NULL, unnest((details -> 'players')::INTEGER[]) FROM standing;

CREATE VIEW tags AS
SELECT entry, details ->> 'text' AS tag, hand_id, player_id, recorded
FROM marked JOIN journal USING (entry) WHERE kind = 'tag';

CREATE VIEW notes AS
SELECT entry, details ->> 'text' AS note, hand_id, player_id, recorded
FROM marked JOIN journal USING (entry) WHERE kind = 'note';

-- Summaries and sessions now give more, and are found again when their files are next read.
DELETE FROM files;
