-- One more copy of the hands that were ingested. The owners of the files play in every copy.
CREATE TEMP TABLE IF NOT EXISTS owners AS SELECT DISTINCT player_id FROM player_hands WHERE cards_known = 'own';

INSERT INTO players
SELECT player_id + {crowd} * {players}, site, key || '_{crowd}', name || '_{crowd}'
FROM players ANTI JOIN owners USING (player_id)
WHERE player_id <= {players} AND {crowd} = {copy};

INSERT INTO hands
SELECT * REPLACE (
    hand_id + {copy} * {hands} AS hand_id,
    game_id + {copy} * {games} AS game_id,
    '{copy}' || number AS number,
    '{copy}' || identity AS identity,
    day - 5 * {copy} AS day,
    started - to_days(5 * {copy}) AS started,
    instant - to_days(5 * {copy}) AS instant,
    translate(board, 'cdhs', '{suits}') AS board
)
FROM hands WHERE hand_id <= {hands};

INSERT INTO player_hands BY NAME
SELECT
    hand_id + {copy} * {hands} AS hand_id,
    CASE WHEN list_contains((SELECT list(player_id) FROM owners), player_id) THEN player_id
        ELSE player_id + {crowd} * {players} END AS player_id,
    translate(cards, 'cdhs', '{suits}') AS cards,
    -- The other counts are generated from `bits`.
    COLUMNS(lambda name: name NOT IN ('hand_id', 'player_id', 'cards')
        AND (name NOT SIMILAR TO '.*_(did|could)' OR name SIMILAR TO '(check_raise|donk|afq)_.*'))
FROM player_hands WHERE hand_id <= {hands};

INSERT INTO decisions
SELECT * REPLACE (hand_id + {copy} * {hands} AS hand_id) FROM decisions WHERE hand_id <= {hands};

INSERT INTO all_in_pots
SELECT * REPLACE (hand_id + {copy} * {hands} AS hand_id) FROM all_in_pots WHERE hand_id <= {hands}
