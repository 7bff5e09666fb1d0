ALTER TABLE hands ADD COLUMN instant TIMESTAMP;
ALTER TABLE hands ADD COLUMN began TIMESTAMP;
ALTER TABLE hands ADD COLUMN zone VARCHAR;
ALTER TABLE hands ADD COLUMN game_id VARCHAR;
ALTER TABLE hands ADD COLUMN place_in_game INTEGER;
ALTER TABLE hands ADD COLUMN house_drop DECIMAL(18, 2) DEFAULT 0;
ALTER TABLE findings ADD COLUMN ruled BOOLEAN DEFAULT false;
ALTER TABLE chip_moves ADD COLUMN corrects BIGINT;

ALTER TABLE hands ADD COLUMN buy_in DECIMAL(18, 2);
ALTER TABLE hands ADD COLUMN prize_unit VARCHAR;
ALTER TABLE player_hands ADD COLUMN cards_known VARCHAR;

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
    withdrawn VARCHAR[] NOT NULL,
    played_as VARCHAR
);

CREATE TABLE finishes (
    hand_id INTEGER NOT NULL,
    line BIGINT NOT NULL,
    player_id INTEGER NOT NULL,
    finished INTEGER,
    entrants INTEGER,
    entries INTEGER,
    cost DECIMAL(18, 2),
    fee DECIMAL(18, 2),
    prize DECIMAL(18, 2),
    bounties DECIMAL(18, 2),
    cashed BOOLEAN,
    owed DECIMAL(18, 2) NOT NULL,
    rebought BOOLEAN NOT NULL,
    event VARCHAR,
    partial BOOLEAN NOT NULL
);

CREATE TABLE fluffed_hands (hand_id INTEGER NOT NULL, cards VARCHAR NOT NULL, kept BOOLEAN NOT NULL);

CREATE TABLE summaries (
    path VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    site VARCHAR NOT NULL,
    tournament VARCHAR NOT NULL,
    started TIMESTAMP,
    buy_in DECIMAL(18, 2),
    prize_unit VARCHAR,
    one_entry BOOLEAN NOT NULL,
    player_id INTEGER NOT NULL,
    own BOOLEAN NOT NULL,
    finished INTEGER,
    entrants INTEGER,
    entries INTEGER,
    cost DECIMAL(18, 2),
    prize DECIMAL(18, 2),
    bounties DECIMAL(18, 2),
    cashed BOOLEAN
);

CREATE TABLE payments (
    first_hand_id INTEGER NOT NULL,
    last_hand_id INTEGER NOT NULL,
    payer_id INTEGER,
    payee_id INTEGER,
    amount DECIMAL(18, 2) NOT NULL,
    unit VARCHAR NOT NULL,
    rate VARCHAR,
    recorded TIMESTAMP NOT NULL
);

CREATE TABLE uncompared (site VARCHAR NOT NULL, table_name VARCHAR NOT NULL, day DATE NOT NULL);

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
    NULL, NULL, [], NULL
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
