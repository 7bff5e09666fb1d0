ALTER TABLE hands ADD COLUMN instant TIMESTAMP;
ALTER TABLE hands ADD COLUMN began TIMESTAMP;
ALTER TABLE hands ADD COLUMN zone VARCHAR;
ALTER TABLE hands ADD COLUMN game_id VARCHAR;
ALTER TABLE hands ADD COLUMN place_in_game INTEGER;
ALTER TABLE hands ADD COLUMN house_drop DECIMAL(18, 2) DEFAULT 0;
ALTER TABLE findings ADD COLUMN ruled BOOLEAN DEFAULT false;
ALTER TABLE chip_moves ADD COLUMN corrects BIGINT;

CREATE TABLE logs (
    path VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    document_id VARCHAR NOT NULL,
    format VARCHAR NOT NULL,
    given INTEGER NOT NULL,
    replaces BOOLEAN NOT NULL,
    rules_name VARCHAR,
    rules_yaml VARCHAR,
    zone VARCHAR,
    marks VARCHAR[],
    withdrawn VARCHAR[] NOT NULL
);

CREATE TABLE copies (
    hand_id INTEGER NOT NULL,
    path VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    line BIGINT NOT NULL
);

CREATE TABLE site_ledgers (
    path VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    key VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    began TIMESTAMP,
    buy_in DECIMAL(18, 2) NOT NULL,
    net DECIMAL(18, 2) NOT NULL
);

-- A log that lost an argument comes after those that won. Its marks are made when first needed.
INSERT INTO logs
SELECT
    path, any_value(source), document_id, any_value(format),
    row_number() OVER (ORDER BY bool_or(status <> 'counted'), min(hand_id)),
    false,
    any_value(name) FILTER (rules_chosen), any_value(yaml) FILTER (rules_chosen),
    NULL, NULL, []
FROM hands JOIN rule_sets USING (rules_id)
WHERE document_id IS NOT NULL
GROUP BY path, document_id
HAVING bool_or(status <> 'replaced');

UPDATE hands
SET
    game_id = concat_ws('|', site, lower(table_name), coalesce(day::VARCHAR, path)),
    place_in_game = hand_id
WHERE document_id IS NOT NULL;

UPDATE hands SET instant = started WHERE format IN ('pokernow', 'ohh');

-- Hands that were taken for copies are found again when their files are next read.
DELETE FROM files;
