"""A game whose texts are the dealers' logs of a tournament."""

from itertools import product

from handaudit.engine.table.tournaments.dealers_log import DealersLog, LoggedHand
from handaudit.engine.table.tournaments.tournament_logs import join_logs
from handaudit.parsers.pipeline.tournaments import is_of_a_dealers_tournament, logs_in
from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.comparison import Doubt
from handaudit.queries.identity.counting import Placed
from handaudit.queries.identity.games import Question
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.store.statuses import COUNTED


def join_tournaments(copies: list[Placed], answers: Answers) -> list[Question]:
    """Give the hands that count their audits and places in the whole tournament."""
    texts: dict[object, list[Placed]] = {}
    for copy in copies:
        if is_of_a_dealers_tournament(copy.hand.record):
            texts.setdefault((copy.part.log.path, copy.part.log.document_id), []).append(copy)
    if len(texts) < 2:
        return []
    copy_of = {id(copy.hand.audit): copy for copy in copies}
    logs = [
        log
        for text in texts.values()
        for log in logs_in(text[0].part.chunk, [copy.hand.audit for copy in text])
    ]
    parts = {log: [*{copy_of[id(hand.alone)].part: None for hand in log.hands}] for log in logs}
    logged = {copy_of[id(hand.alone)]: hand for log in logs for hand in log.hands}
    counted = {copy.place: hand for copy, hand in logged.items() if copy.status is COUNTED}
    for log in logs:
        places = dict.fromkeys(copy_of[id(hand.alone)].place for hand in log.hands)
        log.hands = [counted[place] for place in places if place in counted]

    def are_one(one: DealersLog, other: DealersLog) -> bool:
        pairs: list[tuple[LogPart, LogPart]] = list(product(parts[one], parts[other]))
        return any(answers.are_one_game(*pair) for pair in pairs)

    joined = join_logs([log for log in logs if log.hands], are_one)
    played: dict[LoggedHand, Placed] = {hand: copy_of[id(hand.alone)] for hand in joined.audits}
    places_in_turn = sorted(copy.place for copy in played.values())
    moved = dict(zip([copy.place for copy in played.values()], places_in_turn, strict=True))
    for hand, copy in played.items():
        copy.joined = joined.audits[hand]
    for copy in copies:
        copy.place = moved.get(copy.place, copy.place)
    doubt = Doubt.MAY_BE_ONE_TOURNAMENT
    return [Question(doubt, parts[one][0], parts[other][0]) for one, other in joined.undecided[:1]]
