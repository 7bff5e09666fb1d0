"""Judging antes, blinds and straddles: who owes which, and what was posted."""

from itertools import pairwise

from handaudit.engine.core.findings import ERROR, WARNING, Code, Severity
from handaudit.engine.core.words import Words
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import Collection, HandState, Uncalled
from handaudit.engine.record import edits
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import (
    ANTE,
    BIG_BLIND,
    BOTH_BLINDS,
    DEAD,
    KILL,
    SMALL_BLIND,
    STRADDLE,
    THIRD_BLIND,
    Post,
    PostKind,
)
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.engine.record.seating import positions


class ForcedBets(Judgement):
    """How the first round stands once they are in. The lists are by player."""

    def __init__(self, hand: HandState) -> None:
        super().__init__()
        self.stacks = [player.stack for player in hand.players]
        self.bets = [0] * len(self.stacks)
        self.dead = [0] * len(self.stacks)
        self.positions: list[str] = []
        self.taken: list[tuple[Post, int]] = []
        """Each post with the chips that it put in, those that the log left out included."""
        self.due: list[Post] = []
        """The posts that are still to be made."""
        self.antes: Collection | None = None
        self.all_in_from_antes: list[Player] = []
        self.price = 0
        self.short_price = 0
        """What a big blind that was wrongly short did put in."""
        self.increment = hand.stakes.small_bet
        self.limit_padding = 0
        """Pot-limit: what is counted in the pot without being there, or the reverse."""
        self.last = len(self.stacks) - 1
        """Who acts last."""
        self.first_to_act: int | None = None
        """After a button straddle, who opens if the small blind does not."""


def judge_forced_bets(hand: HandState) -> ForcedBets:
    """They are judged together, as who owes which can depend on them all."""
    return _Posting(hand).judge()


def unmatched_ante(hand: HandState, forced: ForcedBets) -> Uncalled | None:
    """Against short all-ins, the rest of an ante may go back, or be won as a pot of its own."""
    if forced.antes is None or len(forced.all_in_from_antes) < len(hand.players) - 1:
        return None
    antes = forced.antes.bets
    second, top = sorted(antes)[-2:]
    player = hand.players[antes.index(top)]
    if top == second or hand.ahead.refunded(player.name) <= forced.bets[player.index]:
        return None
    return Uncalled(player, top - second, top, None)


class _Posting:
    def __init__(self, hand: HandState) -> None:
        self._hand = hand
        self._stakes = hand.stakes
        self._out = ForcedBets(hand)
        self._stacks = self._out.stacks
        self._bets = self._out.bets
        self._antes: list[Post] = []
        self._blinds: list[Post] = []
        for post in hand.ahead.posts:
            if post.player not in hand.by_name:
                self._from_a_stranger(post)
            else:
                (self._antes if post.kind is ANTE else self._blinds).append(post)
        small, big = self._blind_seats()
        self._small: Player | None = small
        self._big: Player = big

    def _from_a_stranger(self, post: Post) -> None:
        out, place = self._out, self._hand.record.place
        message = Words("{name} posts, but was not dealt in. The post is ignored.", post.player)
        out.report(Code.INACTIVE_PLAYER, post.line, message, post.player)
        out.money_in_doubt = min(out.money_in_doubt or post.line, post.line, key=place)

    def _positions(self) -> list[str]:
        players, told = self._hand.players, self._hand.record.told_positions
        by_seat = positions(len(players), self._big.index, self._stakes.button_blind)
        if told is None:
            return by_seat
        return [
            position if position in ("SB", "BB") else told.get(player.name, "")
            for player, position in zip(players, by_seat, strict=True)
        ]

    def judge(self) -> ForcedBets:
        hand, out = self._hand, self._out
        for post in hand.ahead.late_posts:
            late = Words("{name} posts the {} after the play has begun.", post.player, post.kind)
            self._fault(post, late, [edits.instead(post)])
        self._take_antes()
        if hand.game.has_button:
            out.positions = self._positions()
        if hand.game.has_button and not self._stakes.bomb_pot:
            self._take_blinds()
            return out
        what = "a bomb pot" if hand.game.has_button else hand.game.title
        for post in self._blinds:
            player = hand.by_name[post.player]
            missed = post.kind is BIG_BLIND and hand.conventions.posts_are_totals
            if post.kind is DEAD or missed:
                size = self._stakes.big_blind if missed else self._dead_size(post)
                out.dead[player.index] += self._take(post, player, size, WARNING)
            else:
                self._fault(
                    post, Words("{name} posts a {}, but {} has none.", post.player, post.kind, what)
                )
        return out

    def _dead_size(self, post: Post) -> int:
        stated = self._hand.conventions.dead_posts_as_stated or not self._stakes.small_blind
        return (post.amount or 0) if stated else self._stakes.small_blind

    def _blind_seats(self) -> tuple[Player | None, Player]:
        hand, stakes = self._hand, self._stakes
        players = hand.players
        first, second = players[0], players[1]
        if stakes.button_blind or not hand.game.has_button:
            return None, players[-1]
        if not stakes.small_blind and hand.record.small_blind_dead is not False:
            return None, first
        may_be_dead = hand.rules.button == "dead"
        if len(players) == 2:
            if hand.record.small_blind_dead and not self._blinds and not hand.record.in_a_home_game:
                return None, first
            stays = hand.conventions.button_stays and len(hand.record.seats) > 2
            if may_be_dead and self._has(first, SMALL_BLIND):
                if stays or second.seat.number != hand.button:
                    return first, second
            if may_be_dead and self._blinds and not self._has(second, SMALL_BLIND):
                if second.seat.number != hand.button:
                    return None, first
            return second, first
        dead = hand.record.small_blind_dead
        if dead and hand.conventions.site_moves_button:
            # Whoever has just sat down between the button and the blinds waits for neither.
            return None, next((p for p in players if self._has(p, BIG_BLIND)), first)
        if hand.conventions.site_moves_button and (blinds := self._behind_newcomers()) is not None:
            return blinds
        if dead is None:
            dead = (
                may_be_dead and self._has(first, BIG_BLIND) and not self._has(second, SMALL_BLIND)
            )
            dead = dead and not (self._has(first, SMALL_BLIND) and self._has(second, BIG_BLIND))
        return (None, first) if dead else (first, second)

    def _behind_newcomers(self) -> tuple[Player, Player] | None:
        """Those who posted the blinds, if the players who come before them have just sat down."""
        players = self._hand.players
        button_is_dead = players[-1].seat.number != self._hand.button
        for small, big in pairwise(players):
            if self._has(small, SMALL_BLIND):
                return (small, big) if self._has(big, BIG_BLIND) else None
            if not button_is_dead and not self._has(small, BIG_BLIND):
                return None
        return None

    def _has(self, player: Player, kind: PostKind) -> bool:
        for post in self._blinds:
            if post.kind is kind and post.player == player.name:
                return True
        return False

    def _take_antes(self) -> None:
        hand, stakes, out = self._hand, self._stakes, self._out
        if not self._antes and not stakes.ante:
            return
        ante, for_table = stakes.ante, bool(stakes.table_ante_from) and hand.game.has_button
        if ante is None:
            ante, for_table = self._customary_ante()
        owing = (self._table_ante_payer() if for_table else list(hand.players)) if ante else []
        blind_first = for_table and hand.rules.short_ante == "blind_first"
        posts = self._antes
        if not posts and hand.conventions.posts_optional:
            posts = [Post(hand.record.line, player.name, ANTE, None) for player in owing]
        paid = [0] * len(hand.players)
        for post in posts:
            player = hand.by_name[post.player]
            if player in owing:
                owing.remove(player)
                keeps = self._blind_of(player) if blind_first else 0
                due = min(ante, max(0, self._stacks[player.index] - keeps))
                paid[player.index] += self._take(post, player, due)
            else:
                payer = stakes.table_ante_from or "big blind"
                why = f"it is the {payer}'s to post" if for_table else "none is due from them"
                self._misplaced(
                    post, owing, Words("{name} posts an ante, but {}.", post.player, why)
                )
                paid[player.index] += self._put(post, player, post.amount or 0)
        for player in owing:
            if not (blind_first and self._stacks[player.index] <= self._blind_of(player)):
                self._missing(player, ANTE, ante)
        if not hand.rules.pot_limit_counts_antes:
            out.limit_padding -= sum(paid)
        nothing = [0] * len(paid)
        whole = for_table or hand.conventions.antes_whole
        out.antes = Collection(nothing, paid) if whole else Collection(paid, nothing)
        out.all_in_from_antes = [p for p in hand.players if not self._stacks[p.index]]

    def _table_ante_payer(self) -> list[Player]:
        """A dead button pays no ante, though some houses take it from the last player to act."""
        if not self._stakes.button_ante:
            return [self._big]
        last = self._hand.players[-1]
        is_dead = last.seat.number != self._hand.button
        return [] if is_dead and all(post.player != last.name for post in self._antes) else [last]

    def _blind_of(self, player: Player) -> int:
        if player is self._big:
            return self._stakes.big_blind
        return self._stakes.small_blind if player is self._small else 0

    def _customary_ante(self) -> tuple[int, bool]:
        """The ante that the posts themselves show, and whether the big blind pays it for all."""
        hand, posts = self._hand, self._antes
        amounts = [post.amount or 0 for post in posts]
        if hand.conventions.posts_optional:
            message = Words("Antes are posted, but no `ante` line gives their size.")
            self._out.report(Code.WRONG_BLIND, posts[0].line, message, severity=WARNING)
        if len(posts) == 1 and posts[0].player == self._big.name and hand.game.has_button:
            if len(hand.players) > 2 or 2 * amounts[0] >= self._stakes.big_blind:
                return amounts[0], True
        if 2 * len(posts) < len(hand.players):
            return 0, False
        full = [a for a, p in zip(amounts, posts, strict=True) if a < hand.by_name[p.player].stack]
        return (max(dict.fromkeys(full), key=full.count) if full else max(amounts)), False

    def _take_blinds(self) -> None:
        hand, stakes, out = self._hand, self._stakes, self._out
        stacks, bets = self._stacks, self._bets
        small, big = self._small, self._big
        owing = {BIG_BLIND: big} if small is None else {SMALL_BLIND: small, BIG_BLIND: big}
        posts = self._blinds
        if stakes.third_blind and len(hand.players) > 2:
            owing[THIRD_BLIND] = hand.players[(big.index + 1) % len(hand.players)]
        if hand.conventions.posts_optional and all(self._is_extra(post, owing) for post in posts):
            line = hand.record.line
            implied = [
                Post(line, p.name, kind, None) for kind, p in owing.items() if stacks[p.index]
            ]
            posts = implied + posts
        out.price, out.last = stakes.big_blind, big.index
        extra: list[Post] = []
        for post in posts:
            player, kind = hand.by_name[post.player], post.kind
            if THIRD_BLIND in owing and owing[THIRD_BLIND] is player and kind is not DEAD:
                del owing[THIRD_BLIND]
                bets[player.index] += self._take(post, player, stakes.third_blind)
                out.price, out.last = stakes.third_blind, player.index
            elif kind is SMALL_BLIND and owing.get(SMALL_BLIND) is player:
                del owing[SMALL_BLIND]
                bets[player.index] += self._take(post, player, stakes.small_blind)
                if bets[player.index] > stakes.big_blind > 0 and not out.faults:
                    message = Words(
                        "{name}'s small blind is larger than the big blind.", post.player
                    )
                    self._fault(post, message, severity=WARNING)
            elif (kind is BIG_BLIND or kind is BOTH_BLINDS) and owing.get(BIG_BLIND) is player:
                del owing[BIG_BLIND]
                self._take_big_blind(post, player)
                if bets[player.index] < stakes.big_blind and stacks[player.index]:
                    out.short_price = bets[player.index]
                out.price = max(out.price, bets[player.index])
            else:
                extra.append(post)
        for post in extra:
            self._take_extra(post, hand.by_name[post.player], owing)
        # With every opponent all-in on the ante, a blind could only go back.
        unopposed = len(out.all_in_from_antes) >= len(hand.players) - 1
        for kind, player in [] if unopposed else owing.items():
            size = stakes.small_blind if kind is SMALL_BLIND else stakes.big_blind
            size = stakes.third_blind if kind is THIRD_BLIND else size
            if stacks[player.index] and size:
                self._missing(player, kind, size)
        out.limit_padding += max(0, stakes.big_blind - bets[big.index])
        out.limit_padding += max(0, stakes.small_blind - (bets[small.index] if small else 0))

    def _is_extra(self, post: Post, owing: dict[PostKind, Player]) -> bool:
        """Whether it is one that may be written while the regular blinds are left out."""
        regular = post.player in [player.name for player in owing.values()]
        if post.kind is STRADDLE:
            return THIRD_BLIND not in owing or post.player != owing[THIRD_BLIND].name
        return post.kind in (DEAD, KILL) or (post.kind is BIG_BLIND and not regular)

    def _take_big_blind(self, post: Post, player: Player) -> None:
        stakes = self._stakes
        dead = stakes.small_blind if post.kind is BOTH_BLINDS else 0
        amount = self._take(post, player, stakes.big_blind + dead)
        live = min(amount, stakes.big_blind) if dead else amount
        self._bets[player.index] += live
        self._out.dead[player.index] += amount - live

    def _take_extra(self, post: Post, player: Player, owing: dict[PostKind, Player]) -> None:
        """A straddle, the post of a player who enters or returns, or a misplaced blind."""
        stakes, at = self._stakes, player.index
        bets, dead = self._bets, self._out.dead
        bet, in_totals = bets[at], self._hand.conventions.posts_are_totals
        missed_in_totals = in_totals and post.kind is BIG_BLIND and player is not self._big
        # Where the blinds are equal, PokerNow takes a missed big blind on top of the small.
        on_top = missed_in_totals and player is self._small and bet == stakes.small_blind
        paid_up = 0 < stakes.big_blind <= bet and not on_top
        if post.kind is STRADDLE:
            self._take_straddle(post, player)
        elif post.kind is KILL:
            bets[at] += self._take(post, player, stakes.kill - bet, already=bet)
            self._out.price = max(self._out.price, stakes.kill)
        elif post.kind is THIRD_BLIND:
            self._not_owed(
                post, player, Words("{name} posts a third blind, not theirs.", post.player)
            )
        elif post.kind in owing and self._stacks[owing[post.kind].index]:
            right = owing.pop(post.kind)
            message = Words(
                "{name} posts the {}, but with the button on seat {} it is {name}'s.",
                post.player,
                post.kind,
                self._hand.button,
                right.name,
            )
            self._misplaced(post, [right], message)
            size = stakes.small_blind if post.kind is SMALL_BLIND else stakes.big_blind
            bets[at] += self._put(post, player, size if post.amount is None else post.amount)
            if post.kind is BIG_BLIND:
                self._out.last = at
        elif post.kind is DEAD:
            dead[at] += self._take(post, player, self._dead_size(post), WARNING)
        elif 0 < bet < stakes.big_blind and missed_in_totals:
            bets[at] += self._take(post, player, stakes.big_blind - bet, already=bet)
        elif player is self._big or (post.kind is not SMALL_BLIND and paid_up):
            message = Words(
                "{name} has posted the big blind, and owes no {} as well.", post.player, post.kind
            )
            self._not_owed(post, player, message)
        elif post.kind is SMALL_BLIND and player is self._small and self._hand.record.tournament:
            self._not_owed(post, player, Words("{name} posts the small blind twice.", post.player))
        elif post.kind is SMALL_BLIND:
            live = self._hand.conventions.small_posts_live and not bet
            (bets if live else dead)[at] += self._take(post, player, stakes.small_blind)
        elif bet and post.amount == stakes.big_blind - bet:
            bets[at] += self._take(post, player, stakes.big_blind - bet)
        else:
            dead[at] += bet
            bets[at] = 0
            self._take_big_blind(post, player)

    def _take_straddle(self, post: Post, player: Player) -> None:
        hand, rules, out = self._hand, self._hand.rules, self._out
        last_blind = self._big.index + (self._stakes.third_blind > 0)
        seats = [hand.players[(last_blind + 1) % len(hand.players)]]
        where = Words("under the gun ({name})", seats[0].name)
        if rules.straddle == "gun_or_button" and self._stakes.structure != FIXED_LIMIT:
            seats.append(hand.players[-1])
            where += Words(" or the button ({name})", seats[1].name)
        if rules.straddle == "none":
            self._fault(
                post, Words("{name} straddles, but these rules allow no straddle.", post.player)
            )
        elif rules.straddle != "any" and (player not in seats or out.last != last_blind):
            message = Words(
                "{name} straddles, but these rules allow one straddle, from {}.", post.player, where
            )
            self._fault(post, message)
        total, bet = 2 * out.price, self._bets[player.index]
        free_size = rules.straddle_size == "any" and self._stakes.structure != FIXED_LIMIT
        if free_size and post.amount is not None and post.amount > out.price:
            total = post.amount
        bet += self._take(post, player, total - bet, already=bet)
        self._bets[player.index] = bet
        if bet > out.price:
            double = rules.straddle_min_raise == "double"
            if self._stakes.structure != FIXED_LIMIT:
                out.increment = max(out.increment, bet - (0 if double else out.price))
            out.price = bet
        on_the_button = player is hand.players[-1] and len(hand.players) > 2
        out.first_to_act = None
        if on_the_button and rules.button_straddle != "small_blind_first":
            out.first_to_act = (out.last + 1) % len(hand.players)
        out.last = player.index

    def _take(
        self, post: Post, player: Player, size: int, severity: Severity = ERROR, already: int = 0
    ) -> int:
        """Judge a post against its size, and take what the log says was posted."""
        stack, name = self._stacks[player.index], post.player
        due = min(size, stack)
        amount = due if post.amount is None else post.amount - already
        if self._hand.conventions.posts_nominal and amount >= due:
            amount = min(amount, stack, due if post.kind is ANTE else amount)
        stack_known = player.counted or not stack
        short_all_in = post.all_in and not stack_known and amount <= due
        if amount > stack and amount == size:
            message = Words("{name} posts {chips} with only {chips}.", name, amount, stack)
            meant = [_resized(post, due), edits.stack_unknown(name)]
            self._out.report(Code.OVER_STACK, post.line, message, name, meant=meant)
        elif amount != due and not short_all_in:
            message = Words(
                "{name} posts {chips} as the {}; it should be {chips}.",
                name,
                amount + already,
                post.kind,
                due + already,
            )
            self._fault(post, message, [_resized(post, due + already)], severity)
        elif post.all_in and stack_known and amount < stack:
            message = Words("{name} is logged all-in, but has {chips} left.", name, stack - amount)
            meant = [edits.stack_unknown(name)]
            self._out.report(Code.AMOUNT_MISMATCH, post.line, message, name, meant=meant)
        self._put(post, player, amount)
        if short_all_in:
            self._stacks[player.index] = 0
        return amount

    def _put(self, post: Post, player: Player, amount: int) -> int:
        self._stacks[player.index] = max(0, self._stacks[player.index] - amount)
        self._out.taken.append((post, amount))
        return amount

    def _not_owed(self, post: Post, player: Player, message: Words) -> None:
        """A blind that nobody owes is dead money."""
        self._misplaced(post, [], message)
        self._out.dead[player.index] += self._put(post, player, post.amount or 0)

    def _misplaced(self, post: Post, owing: list[Player], message: Words) -> None:
        meant = [edits.instead(post)]
        meant += [edits.instead(post, Post(post.line, p.name, post.kind, None)) for p in owing[:1]]
        self._fault(post, message, meant + self._other_layouts())

    def _missing(self, player: Player, kind: PostKind, size: int) -> None:
        record, ahead = self._hand.record, self._hand.ahead
        later = [p.line for p in self._blinds if kind is not BIG_BLIND and p.kind is not kind]
        line = min(later) if later else ahead.first_play or record.last_line()
        post = Post(line, player.name, kind, min(size, self._stacks[player.index]))
        if not ahead.first_play and (record.cut or not ahead.pays):
            self._out.due.append(post)
            return
        message = Words(
            "{name} should have posted the {} of {chips}, and did not.", player.name, kind, size
        )
        self._fault(post, message, [edits.posted(post), *self._other_layouts()])

    def _other_layouts(self) -> list[Edit]:
        """The posts where the button would have them, and the button where the posts would."""
        seats = {SMALL_BLIND: self._small, BIG_BLIND: self._big}
        owners: dict[Post, str] = {}
        for post in self._blinds:
            owner = seats.pop(post.kind, None)
            if owner is not None:
                owners[post] = owner.name
        return [edits.posted_by(owners), edits.button_by_the_posts]

    def _fault(
        self,
        post: Post,
        message: Words,
        meant: list[Edit] | None = None,
        severity: Severity = ERROR,
    ) -> None:
        fault = self._out.report(Code.WRONG_BLIND, post.line, message, post.player, severity, meant)
        fault.statement = post.statement


def _resized(post: Post, amount: int) -> Edit:
    return edits.instead(post, Post(post.line, post.player, post.kind, amount))
