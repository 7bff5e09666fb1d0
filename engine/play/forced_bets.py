"""Antes, blinds and straddles: who owes which, and what was posted."""

from collections import Counter
from dataclasses import replace
from math import gcd

from handaudit.engine.core.findings import ERROR, WARNING, Code, Severity
from handaudit.engine.core.money import format_amount
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import Collection, Hand
from handaudit.engine.record import edits
from handaudit.engine.record.events import (
    ANTE,
    BIG_BLIND,
    BOTH_BLINDS,
    DEAD,
    SMALL_BLIND,
    STRADDLE,
    Award,
    Post,
    PostKind,
)
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord
from handaudit.engine.record.seating import _BACK_FROM_BUTTON, button_from_posts


class Blinds:
    """Judges and takes the forced bets. Afterwards it says how the first round stands."""

    def __init__(self, hand: Hand, posts: list[Post], first_play: int) -> None:
        self._hand = hand
        self._stakes = hand.stakes
        self._antes = [post for post in posts if post.kind == ANTE]
        self._blinds = [post for post in posts if post.kind != ANTE]
        self._first_play = first_play

        self.dead = [0] * len(hand.players)
        self.taken: list[tuple[Post, int]] = []
        """Each post with the chips that it put in, those that the log left out included."""
        self.price = 0
        self.short_price = 0
        """What a big blind that was wrongly short did put in."""
        self.increment = self._stakes.small_bet
        self.unposted = 0
        """By how much the blinds fall short of full ones."""
        self.small, self.big = self._blind_seats()
        self.last: Player = self.big
        """Who acts last."""

    def take(self) -> None:
        self._name_positions()
        self._take_antes()
        if self._stakes.bomb_pot:
            for post in self._blinds:
                self._fault(post, f"{post.player} posts a {post.kind}, but a bomb pot has none.")
        else:
            self._take_blinds()

    def _blind_seats(self) -> tuple[Player | None, Player]:
        hand, stakes = self._hand, self._stakes
        players = hand.players
        first, second = players[0], players[1]
        if stakes.button_blind:
            return None, players[-1]
        if not stakes.small_blind and hand.record.small_blind_dead is not False:
            return None, first
        may_be_dead = hand.rules.button == "dead"
        if len(players) == 2:
            if may_be_dead and second.seat.number != hand.button and self._has(first, SMALL_BLIND):
                return first, second
            if may_be_dead and self._blinds and not self._has(second, SMALL_BLIND):
                if second.seat.number != hand.button:
                    return None, first
            return second, first
        dead = hand.record.small_blind_dead
        if dead is None:
            dead = (
                may_be_dead and self._has(first, BIG_BLIND) and not self._has(second, SMALL_BLIND)
            )
            dead = dead and not (self._has(first, SMALL_BLIND) and self._has(second, BIG_BLIND))
        return (None, first) if dead else (first, second)

    def _has(self, player: Player, kind: PostKind) -> bool:
        for post in self._blinds:
            if post.player == player.name and post.kind == kind:
                return True
        return False

    def _name_positions(self) -> None:
        players = self._hand.players
        blinds = 0 if self._stakes.button_blind else self.big.index + 1
        last = len(players) - 1
        for player in players:
            back = last - player.index
            if player.index < blinds:
                player.position = "BB" if player is self.big else "SB"
            elif back > 1 and player.index == blinds:
                player.position = "UTG"
            else:
                player.position = _BACK_FROM_BUTTON[back] if back < 4 else "EP"

    def _take_antes(self) -> None:
        hand, stakes = self._hand, self._stakes
        if not self._antes and not stakes.ante:
            return
        ante, for_table = stakes.ante, stakes.big_blind_ante
        if ante is None:
            ante, for_table = self._customary_ante()
        owing = ([self.big] if for_table else list(hand.players)) if ante else []
        posts = self._antes
        if not posts and hand.record.conventions.posts_optional:
            posts = [Post(hand.record.line, player.name, ANTE, None) for player in owing]
        paid = [0] * len(hand.players)
        for post in posts:
            player = hand.by_name[post.player]
            if player in owing:
                owing.remove(player)
                keeps = stakes.big_blind if for_table and self._blind_first() else 0
                due = min(ante, max(0, player.stack - keeps))
                paid[player.index] += self._take(post, player, due)
            else:
                why = "it is the big blind's to post" if for_table else "none is due from them"
                self._misplaced(post, owing, ANTE, f"{post.player} posts an ante, but {why}.")
                paid[player.index] += self._put(post, player, post.amount or 0)
        for player in owing:
            if not (for_table and self._blind_first() and player.stack <= stakes.big_blind):
                self._missing(player, ANTE, ante)
        hand.antes = sum(paid)
        nothing = [0] * len(paid)
        whole = for_table or hand.record.conventions.antes_whole
        hand.collections.append(Collection(nothing, paid) if whole else Collection(paid, nothing))
        for player in hand.players:
            if player.stack == 0:
                player.all_in_round = 0

    def _blind_first(self) -> bool:
        return self._hand.rules.short_ante == "blind_first"

    def _customary_ante(self) -> tuple[int, bool]:
        """The ante that the posts themselves show, and whether the big blind pays it for all."""
        hand, posts = self._hand, self._antes
        amounts = [post.amount or 0 for post in posts]
        if hand.record.conventions.posts_optional:
            message = "Antes are posted, but no `ante` line gives their size."
            hand.report(Code.WRONG_BLIND, posts[0].line, message, severity=WARNING)
        if len(posts) == 1 and posts[0].player == self.big.name:
            if len(hand.players) > 2 or 2 * amounts[0] >= self._stakes.big_blind:
                return amounts[0], True
        if 2 * len(posts) < len(hand.players):
            return 0, False
        full = [a for a, p in zip(amounts, posts, strict=True) if a < hand.by_name[p.player].stack]
        return (Counter(full).most_common(1)[0][0] if full else max(amounts)), False

    def _take_blinds(self) -> None:
        hand, stakes = self._hand, self._stakes
        small, big = self.small, self.big
        owing = {BIG_BLIND: big} if small is None else {SMALL_BLIND: small, BIG_BLIND: big}
        posts = self._blinds
        if hand.record.conventions.posts_optional and all(
            post.kind in (STRADDLE, DEAD) for post in posts
        ):
            line = hand.record.line
            posts = [Post(line, p.name, kind, None) for kind, p in owing.items() if p.stack] + posts
        self.price = stakes.big_blind
        extra: list[Post] = []
        for post in posts:
            player = hand.by_name[post.player]
            if post.kind == SMALL_BLIND and owing.get(SMALL_BLIND) is player:
                del owing[SMALL_BLIND]
                player.bet += self._take(post, player, stakes.small_blind)
            elif post.kind in (BIG_BLIND, BOTH_BLINDS) and owing.get(BIG_BLIND) is player:
                del owing[BIG_BLIND]
                self._take_big_blind(post, player)
                if player.bet < stakes.big_blind and player.stack:
                    self.short_price = player.bet
                self.price = max(self.price, player.bet)
            else:
                extra.append(post)
        for post in extra:
            self._take_extra(post, hand.by_name[post.player], owing)
        for kind, player in owing.items():
            size = stakes.small_blind if kind == SMALL_BLIND else stakes.big_blind
            if player.stack and size:
                self._missing(player, kind, size)
        self.unposted = max(0, stakes.big_blind - big.bet) + max(
            0, stakes.small_blind - (small.bet if small else 0)
        )

    def _take_big_blind(self, post: Post, player: Player) -> None:
        stakes = self._stakes
        dead = stakes.small_blind if post.kind == BOTH_BLINDS else 0
        amount = self._take(post, player, stakes.big_blind + dead)
        live = min(amount, stakes.big_blind) if dead else amount
        player.bet += live
        self.dead[player.index] += amount - live

    def _take_extra(self, post: Post, player: Player, owing: dict[PostKind, Player]) -> None:
        """A straddle, the post of a player who enters or returns, or a misplaced blind."""
        stakes = self._stakes
        in_for_a_blind = 0 < stakes.big_blind <= player.bet
        if post.kind == STRADDLE:
            self._take_straddle(post, player)
        elif post.kind in owing and owing[post.kind].stack:
            right = owing.pop(post.kind)
            message = (
                f"{post.player} posts the {post.kind}, but with the button on seat "
                f"{self._hand.button} it is {right.name}'s."
            )
            self._misplaced(post, [right], post.kind, message)
            size = stakes.small_blind if post.kind == SMALL_BLIND else stakes.big_blind
            player.bet += self._put(post, player, size if post.amount is None else post.amount)
            if post.kind == BIG_BLIND:
                self.last = player
        elif post.kind == DEAD:
            self.dead[player.index] += self._take(post, player, stakes.small_blind, WARNING)
        elif player is self.big or (post.kind != SMALL_BLIND and in_for_a_blind):
            message = f"{post.player} has posted the big blind, and owes no {post.kind} as well."
            self._misplaced(post, [], post.kind, message)
            self.dead[player.index] += self._put(post, player, post.amount or 0)
        elif post.kind == SMALL_BLIND:
            self.dead[player.index] += self._take(post, player, stakes.small_blind)
        elif player.bet and self._hand.record.conventions.posts_are_totals:
            player.bet += self._take(
                post, player, stakes.big_blind - player.bet, already=player.bet
            )
        elif player.bet and post.amount == stakes.big_blind - player.bet:
            player.bet += self._take(post, player, stakes.big_blind - player.bet)
        else:
            self.dead[player.index] += player.bet
            player.bet = 0
            self._take_big_blind(post, player)

    def _take_straddle(self, post: Post, player: Player) -> None:
        hand, rules = self._hand, self._hand.rules
        under_the_gun = hand.players[(self.big.index + 1) % len(hand.players)]
        if rules.straddle == "none":
            self._fault(post, f"{post.player} straddles, but these rules allow no straddle.")
        elif rules.straddle == "under_the_gun" and (
            player is not under_the_gun or self.last is not self.big
        ):
            self._fault(
                post,
                f"{post.player} straddles, but these rules allow one straddle, from under the gun "
                f"({under_the_gun.name}).",
            )
        total = 2 * self.price
        free_size = rules.straddle_size == "any" and self._stakes.structure != FIXED_LIMIT
        if free_size and post.amount is not None and post.amount > self.price:
            total = post.amount
        player.bet += self._take(post, player, total - player.bet, already=player.bet)
        if player.bet > self.price:
            double = rules.straddle_min_raise == "double"
            if self._stakes.structure != FIXED_LIMIT:
                self.increment = max(self.increment, player.bet - (0 if double else self.price))
            self.price = player.bet
        self.last = player

    def _take(
        self, post: Post, player: Player, size: int, severity: Severity = ERROR, already: int = 0
    ) -> int:
        """Judge a post against its size, and take what the log says was posted."""
        hand = self._hand
        due = min(size, player.stack)
        amount = due if post.amount is None else post.amount - already
        if hand.record.conventions.posts_nominal and amount >= due:
            amount = min(amount, player.stack, due if post.kind == ANTE else amount)
        short_all_in = post.all_in and not player.stack_known and amount <= due
        if amount > player.stack and amount == size:
            message = (
                f"{post.player} posts {format_amount(amount)} with only "
                f"{format_amount(player.stack)}."
            )
            meant = [
                self._resized(post, due),
                edits.with_stack_unknown(hand.record, post.player),
            ]
            hand.report(Code.OVER_STACK, post.line, message, post.player, readings=meant)
        elif amount != due and not short_all_in:
            message = (
                f"{post.player} posts {format_amount(amount + already)} as the {post.kind}; "
                f"it should be {format_amount(due + already)}."
            )
            self._fault(post, message, [self._resized(post, due + already)], severity)
        elif post.all_in and player.stack_known and amount < player.stack:
            message = (
                f"{post.player} is logged all-in, but has "
                f"{format_amount(player.stack - amount)} left."
            )
            meant = [edits.with_stack_unknown(hand.record, post.player)]
            hand.report(Code.AMOUNT_MISMATCH, post.line, message, post.player, readings=meant)
        self._put(post, player, amount)
        if short_all_in:
            player.stack = 0
        return amount

    def _put(self, post: Post, player: Player, amount: int) -> int:
        hand = self._hand
        player.put_in(amount)
        hand.pot += amount
        hand.grain = gcd(hand.grain, amount)
        self.taken.append((post, amount))
        return amount

    def _resized(self, post: Post, amount: int) -> HandRecord:
        record = self._hand.record
        return edits.instead(record, post, Post(post.line, post.player, post.kind, amount))

    def _misplaced(self, post: Post, owing: list[Player], kind: PostKind, message: str) -> None:
        record = self._hand.record
        meant = [edits.instead(record, post)]
        meant += [
            edits.instead(record, post, Post(post.line, player.name, kind, None))
            for player in owing[:1]
        ]
        self._fault(post, message, meant + self._other_layouts())

    def _missing(self, player: Player, kind: PostKind, size: int) -> None:
        record = self._hand.record
        paid_out = not record.cut and any(isinstance(event, Award) for event in record.events)
        if not self._first_play and not paid_out:
            # The log stops before the post is overdue.
            return
        later = [post.line for post in self._blinds if kind != BIG_BLIND and post.kind != kind]
        line = min(later) if later else self._first_play or record.last_line()
        post = Post(line, player.name, kind, min(size, player.stack))
        message = (
            f"{player.name} should have posted the {kind} of {format_amount(size)}, and did not."
        )
        meant = [replace(record, events=[post, *record.events])]
        self._fault(post, message, meant + self._other_layouts())

    def _other_layouts(self) -> list[HandRecord]:
        """The button where the posts would have it, and the posts where the button would."""
        record = self._hand.record
        seats = {SMALL_BLIND: self.small, BIG_BLIND: self.big}
        events = list(record.events)
        for post in self._blinds:
            owner = seats.pop(post.kind, None)
            if owner is not None:
                events[events.index(post)] = Post(post.line, owner.name, post.kind, None)
        moved = replace(record, button=button_from_posts(record), small_blind_dead=None)
        return [replace(record, events=events), moved]

    def _fault(
        self,
        post: Post,
        message: str,
        meant: list[HandRecord] | None = None,
        severity: Severity = ERROR,
    ) -> None:
        self._hand.report(Code.WRONG_BLIND, post.line, message, post.player, severity, meant)
