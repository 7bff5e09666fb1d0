CREATE TABLE hands (
    hand_id INTEGER NOT NULL,
    status VARCHAR NOT NULL,
    site VARCHAR NOT NULL,
    number VARCHAR,
    table_name VARCHAR,
    table_size UTINYINT,
    dealer VARCHAR,
    tournament VARCHAR,
    day DATE,
    started TIMESTAMP,
    game VARCHAR NOT NULL,
    structure VARCHAR NOT NULL,
    variant VARCHAR,
    fluffer VARCHAR,
    unit VARCHAR NOT NULL,
    stakes VARCHAR NOT NULL,
    big_blind DECIMAL(18, 2) NOT NULL,
    players UTINYINT NOT NULL,
    board VARCHAR,
    pot DECIMAL(18, 2),
    rake DECIMAL(18, 2) NOT NULL,
    house_net DECIMAL(18, 2) NOT NULL,
    showdown BOOLEAN NOT NULL,
    verdict VARCHAR NOT NULL,
    errors USMALLINT NOT NULL,
    misdirected DECIMAL(18, 2),
    rules_id VARCHAR NOT NULL,
    rules_chosen BOOLEAN NOT NULL,
    audited_by VARCHAR NOT NULL,
    format VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    document_id VARCHAR,
    open_ended BOOLEAN NOT NULL,
    identity VARCHAR NOT NULL,
    sha256 VARCHAR NOT NULL
);

CREATE TABLE hand_texts (
    hand_id INTEGER NOT NULL,
    text VARCHAR NOT NULL USING COMPRESSION zstd,
    last_line_whole BOOLEAN NOT NULL
);

CREATE TABLE findings (
    hand_id INTEGER NOT NULL,
    ordinal INTEGER NOT NULL,
    code VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    player VARCHAR,
    message VARCHAR NOT NULL,
    line_text VARCHAR NOT NULL
);

CREATE TABLE players (
    player_id INTEGER NOT NULL,
    site VARCHAR NOT NULL,
    key VARCHAR NOT NULL,
    name VARCHAR NOT NULL
);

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
    vpip_did UTINYINT NOT NULL, vpip_could UTINYINT NOT NULL,
    pfr_did UTINYINT NOT NULL, pfr_could UTINYINT NOT NULL,
    rfi_did UTINYINT NOT NULL, rfi_could UTINYINT NOT NULL,
    limp_did UTINYINT NOT NULL, limp_could UTINYINT NOT NULL,
    three_bet_did UTINYINT NOT NULL, three_bet_could UTINYINT NOT NULL,
    fold_to_three_bet_did UTINYINT NOT NULL, fold_to_three_bet_could UTINYINT NOT NULL,
    four_bet_did UTINYINT NOT NULL, four_bet_could UTINYINT NOT NULL,
    squeeze_did UTINYINT NOT NULL, squeeze_could UTINYINT NOT NULL,
    steal_did UTINYINT NOT NULL, steal_could UTINYINT NOT NULL,
    fold_to_steal_did UTINYINT NOT NULL, fold_to_steal_could UTINYINT NOT NULL,
    cbet_flop_did UTINYINT NOT NULL, cbet_flop_could UTINYINT NOT NULL,
    cbet_turn_did UTINYINT NOT NULL, cbet_turn_could UTINYINT NOT NULL,
    cbet_river_did UTINYINT NOT NULL, cbet_river_could UTINYINT NOT NULL,
    fold_to_cbet_flop_did UTINYINT NOT NULL, fold_to_cbet_flop_could UTINYINT NOT NULL,
    fold_to_cbet_turn_did UTINYINT NOT NULL, fold_to_cbet_turn_could UTINYINT NOT NULL,
    fold_to_cbet_river_did UTINYINT NOT NULL, fold_to_cbet_river_could UTINYINT NOT NULL,
    check_raise_did UTINYINT NOT NULL, check_raise_could UTINYINT NOT NULL,
    donk_did UTINYINT NOT NULL, donk_could UTINYINT NOT NULL,
    afq_did USMALLINT NOT NULL, afq_could USMALLINT NOT NULL,
    wtsd_did UTINYINT NOT NULL, wtsd_could UTINYINT NOT NULL,
    wsd_did UTINYINT NOT NULL, wsd_could UTINYINT NOT NULL,
    wwsf_did UTINYINT NOT NULL, wwsf_could UTINYINT NOT NULL,
    buy_turn_did UTINYINT NOT NULL, buy_turn_could UTINYINT NOT NULL,
    buy_river_did UTINYINT NOT NULL, buy_river_could UTINYINT NOT NULL,
    postflop_calls USMALLINT NOT NULL
);

CREATE TABLE decisions (
    hand_id INTEGER NOT NULL,
    ordinal USMALLINT NOT NULL,
    line BIGINT NOT NULL,
    seat USMALLINT NOT NULL,
    street VARCHAR NOT NULL,
    purchase BOOLEAN NOT NULL,
    action VARCHAR NOT NULL,
    amount DECIMAL(18, 2) NOT NULL,
    to_call DECIMAL(18, 2) NOT NULL,
    pot DECIMAL(18, 2) NOT NULL,
    raises USMALLINT NOT NULL,
    callers USMALLINT NOT NULL,
    entered USMALLINT NOT NULL,
    can_raise BOOLEAN NOT NULL,
    last_action VARCHAR,
    opener USMALLINT,
    aggressor USMALLINT,
    leader USMALLINT,
    leader_rounds UTINYINT NOT NULL,
    leader_behind BOOLEAN NOT NULL
);

CREATE TABLE chip_moves (
    hand_id INTEGER NOT NULL,
    line BIGINT NOT NULL,
    player_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    amount DECIMAL(18, 2) NOT NULL
);

CREATE TABLE all_in_pots (
    hand_id INTEGER NOT NULL,
    seat USMALLINT NOT NULL,
    pot UTINYINT NOT NULL,
    amount DECIMAL(18, 2) NOT NULL,
    matchup VARCHAR NOT NULL,
    contender UTINYINT NOT NULL
);

CREATE TABLE equities (
    matchup VARCHAR NOT NULL,
    contender UTINYINT NOT NULL,
    equity DECIMAL(13, 12) NOT NULL
);

CREATE TABLE rule_sets (
    rules_id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    yaml VARCHAR NOT NULL
);

CREATE TABLE documents (
    document_id VARCHAR NOT NULL,
    text VARCHAR NOT NULL USING COMPRESSION zstd,
    rule_files VARCHAR NOT NULL
);

CREATE TABLE files (
    path VARCHAR NOT NULL,
    size BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL,
    verdicts VARCHAR NOT NULL
);
