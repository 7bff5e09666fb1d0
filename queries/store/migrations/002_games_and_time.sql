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

-- One number is quicker to store than a column for each flag. `rates.py` has the order of the bits.
ALTER TABLE player_hands RENAME TO unpacked;
CREATE TABLE player_hands (
    hand_id INTEGER NOT NULL,
    seat USMALLINT NOT NULL,
    player_id INTEGER NOT NULL,
    player VARCHAR NOT NULL,
    position VARCHAR NOT NULL,
    cards VARCHAR,
    starting_hand VARCHAR,
    stack DECIMAL(18, 2),
    paid DECIMAL(18, 2) NOT NULL,
    won DECIMAL(18, 2) NOT NULL,
    rake DECIMAL(18, 2) NOT NULL,
    net DECIMAL(18, 2),
    owed DECIMAL(18, 2),
    saw_flop BOOLEAN NOT NULL,
    showdown BOOLEAN NOT NULL,
    vpip_did UTINYINT AS (bits & 2 <> 0), vpip_could UTINYINT AS (bits & 1 <> 0),
    pfr_did UTINYINT AS (bits & 8 <> 0), pfr_could UTINYINT AS (bits & 4 <> 0),
    rfi_did UTINYINT AS (bits & 32 <> 0), rfi_could UTINYINT AS (bits & 16 <> 0),
    limp_did UTINYINT AS (bits & 128 <> 0), limp_could UTINYINT AS (bits & 64 <> 0),
    three_bet_did UTINYINT AS (bits & 512 <> 0), three_bet_could UTINYINT AS (bits & 256 <> 0),
    fold_to_three_bet_did UTINYINT AS (bits & 2048 <> 0),
    fold_to_three_bet_could UTINYINT AS (bits & 1024 <> 0),
    four_bet_did UTINYINT AS (bits & 8192 <> 0), four_bet_could UTINYINT AS (bits & 4096 <> 0),
    squeeze_did UTINYINT AS (bits & 32768 <> 0), squeeze_could UTINYINT AS (bits & 16384 <> 0),
    steal_did UTINYINT AS (bits & 131072 <> 0), steal_could UTINYINT AS (bits & 65536 <> 0),
    fold_to_steal_did UTINYINT AS (bits & 524288 <> 0),
    fold_to_steal_could UTINYINT AS (bits & 262144 <> 0),
    cbet_flop_did UTINYINT AS (bits & 134217728 <> 0),
    cbet_flop_could UTINYINT AS (bits & 67108864 <> 0),
    cbet_turn_did UTINYINT AS (bits & 536870912 <> 0),
    cbet_turn_could UTINYINT AS (bits & 268435456 <> 0),
    cbet_river_did UTINYINT AS (bits & 2147483648 <> 0),
    cbet_river_could UTINYINT AS (bits & 1073741824 <> 0),
    fold_to_cbet_flop_did UTINYINT AS (bits & 8589934592 <> 0),
    fold_to_cbet_flop_could UTINYINT AS (bits & 4294967296 <> 0),
    fold_to_cbet_turn_did UTINYINT AS (bits & 34359738368 <> 0),
    fold_to_cbet_turn_could UTINYINT AS (bits & 17179869184 <> 0),
    fold_to_cbet_river_did UTINYINT AS (bits & 137438953472 <> 0),
    fold_to_cbet_river_could UTINYINT AS (bits & 68719476736 <> 0),
    check_raise_did UTINYINT NOT NULL, check_raise_could UTINYINT NOT NULL,
    donk_did UTINYINT NOT NULL, donk_could UTINYINT NOT NULL,
    afq_did USMALLINT NOT NULL, afq_could USMALLINT NOT NULL,
    wtsd_did UTINYINT AS (bits & 2097152 <> 0), wtsd_could UTINYINT AS (bits & 1048576 <> 0),
    wsd_did UTINYINT AS (bits & 8388608 <> 0), wsd_could UTINYINT AS (bits & 4194304 <> 0),
    wwsf_did UTINYINT AS (bits & 33554432 <> 0), wwsf_could UTINYINT AS (bits & 16777216 <> 0),
    buy_turn_did UTINYINT AS (bits & 549755813888 <> 0),
    buy_turn_could UTINYINT AS (bits & 274877906944 <> 0),
    buy_river_did UTINYINT AS (bits & 2199023255552 <> 0),
    buy_river_could UTINYINT AS (bits & 1099511627776 <> 0),
    postflop_calls USMALLINT NOT NULL,
    cards_known VARCHAR,
    bits BIGINT NOT NULL
);
INSERT INTO player_hands BY NAME
SELECT
    COLUMNS(lambda name: name NOT SIMILAR TO '.*_(did|could)'),
    check_raise_did, check_raise_could, donk_did, donk_could, afq_did, afq_could,
    (vpip_could + 2 * vpip_did) * (1::BIGINT << 0) + (pfr_could + 2 * pfr_did) * (1::BIGINT << 2) +
    (rfi_could + 2 * rfi_did) * (1::BIGINT << 4) + (limp_could + 2 * limp_did) * (1::BIGINT << 6) +
    (three_bet_could + 2 * three_bet_did) * (1::BIGINT << 8) +
    (fold_to_three_bet_could + 2 * fold_to_three_bet_did) * (1::BIGINT << 10) +
    (four_bet_could + 2 * four_bet_did) * (1::BIGINT << 12) +
    (squeeze_could + 2 * squeeze_did) * (1::BIGINT << 14) +
    (steal_could + 2 * steal_did) * (1::BIGINT << 16) +
    (fold_to_steal_could + 2 * fold_to_steal_did) * (1::BIGINT << 18) +
    (wtsd_could + 2 * wtsd_did) * (1::BIGINT << 20) + (wsd_could + 2 * wsd_did) * (1::BIGINT << 22)
    + (wwsf_could + 2 * wwsf_did) * (1::BIGINT << 24) +
    (cbet_flop_could + 2 * cbet_flop_did) * (1::BIGINT << 26) +
    (cbet_turn_could + 2 * cbet_turn_did) * (1::BIGINT << 28) +
    (cbet_river_could + 2 * cbet_river_did) * (1::BIGINT << 30) +
    (fold_to_cbet_flop_could + 2 * fold_to_cbet_flop_did) * (1::BIGINT << 32) +
    (fold_to_cbet_turn_could + 2 * fold_to_cbet_turn_did) * (1::BIGINT << 34) +
    (fold_to_cbet_river_could + 2 * fold_to_cbet_river_did) * (1::BIGINT << 36) +
    (buy_turn_could + 2 * buy_turn_did) * (1::BIGINT << 38) +
    (buy_river_could + 2 * buy_river_did) * (1::BIGINT << 40) AS bits
FROM unpacked;
DROP TABLE unpacked;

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
