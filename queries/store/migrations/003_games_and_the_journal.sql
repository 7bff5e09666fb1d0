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

-- Summaries and sessions now give more, and are found again when their files are next read.
DELETE FROM files;
