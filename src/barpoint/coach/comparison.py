"""Choosing, from all that differs between two plays, the little that is worth saying."""

from dataclasses import replace

from barpoint.coach.findings import Finding, Topic, advantages
from barpoint.coach.findings.risk import why_bold
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import CLOSE, MOST_REASONS, Kind, Reason, spans_of
from barpoint.coach.words import decimal, percents
from barpoint.i18n import Message

# A further reason must weigh this share of the first.
WORTH_SAYING = 0.3
# Findings that weigh less than this share of the difference do not explain it.
EXPLAINS = 0.2
# A larger loss comes from the cube or the score magnifying the same facts.
HUGE = 0.25
# A drawback is told only when a learner would miss the thing given up.
WORTH_GIVING_UP = {
    Topic.HITTING,
    Topic.POINTS,
    Topic.ANCHOR,
    Topic.BACK_CHECKERS,
    Topic.RISK,
    Topic.RACE,
}
SMALLEST_PRICE = 0.05
DECIDED = 0.01


class Comparison:
    """The best play against a rival, which is called `name` or else by its notation."""

    def __init__(
        self, best: Outlook, rival: Outlook, loss: float, name: Message | None, language: str
    ) -> None:
        self._best, self._rival, self._loss, self._language = best, rival, loss, language
        self._first_name = name or str(rival.play)
        self._later_name = name or Message("the other play")
        self._pros: list[Finding] = []
        self._drawback: Finding | None = None
        if not best.play.result.is_over:
            self._pros, self._drawback = worth_saying(best, rival, loss)

    def reasons(self) -> tuple[Reason, ...]:
        if not self._pros:
            return (self._without_findings(),)
        last = []
        if self._loss < CLOSE:
            last = [self._about_equal(self._later_name)]
        elif self._drawback:
            last = [self._price(self._drawback)]
        first, *further = self._pros[: MOST_REASONS - len(last)]
        return (
            self._advantage(first, self._first_name, first.why),
            *(
                self._advantage(pro, self._later_name, pro.why if pro.needs_why else None)
                for pro in further
            ),
            *last,
        )

    def fault(self) -> Reason:
        if not self._pros:
            return self._without_findings()
        pro = self._pros[0]
        sentence = Message(
            "A better play {claim}; {rival} {contrast}.",
            claim=pro.claim,
            rival=self._first_name,
            contrast=pro.contrast,
        )
        return self._reason(pro.kind, sentence, pro.why, about=pro)

    def _advantage(self, pro: Finding, name: Message | str, why: Message | None) -> Reason:
        sentence = Message(
            "{claim}; {rival} {contrast}.", claim=pro.claim, rival=name, contrast=pro.contrast
        )
        return self._reason(pro.kind, sentence, why, about=pro)

    def _price(self, con: Finding) -> Reason:
        kind, name, excuse = con.kind, self._later_name, None
        if con.topic in (Topic.RISK, Topic.RACE):
            sentence = Message(
                "True, {rival} {claim}; the best play {contrast}.",
                rival=name,
                claim=con.claim,
                contrast=con.contrast,
            )
        else:
            sentence = Message("True, {rival} {claim}.", rival=name, claim=con.claim)
        if con.topic is Topic.RISK:
            excuse = why_bold(self._best.board)
            kind = Kind.BOLD if excuse else Kind.SHOTS
        return replace(self._reason(kind, sentence, excuse, about=con), drawback=True)

    def _about_equal(self, name: Message | str) -> Reason:
        if min(self._best.chances.win, 1 - self._best.chances.win) < DECIDED:
            sentence = Message(
                "With the game all but decided, {rival} is about as good.", rival=name
            )
        else:
            sentence = Message("The difference is small: {rival} is about as good.", rival=name)
        return self._reason(Kind.CLOSE, sentence)

    def _without_findings(self) -> Reason:
        if self._best.play.result.is_over:
            sentence = Message("The best play bears off your last checker and wins the game.")
            return self._reason(Kind.BEAR_OFF, sentence)
        if self._loss < CLOSE:
            return self._about_equal(self._first_name)
        win, rival_win = percents(self._best.chances.win, self._rival.chances.win)
        if self._best.chances.win < self._rival.chances.win + 0.002:
            sentence = Message(
                "No one fact on the board explains this. The best play wins {win} of games; its "
                "gain of {loss} in [equity](equity) over {rival} comes from gammons or the cube.",
                win=win,
                loss=decimal(self._loss, 3),
                rival=self._first_name,
            )
            return self._reason(Kind.EQUITY, sentence)
        sentence = Message(
            "No one fact on the board explains this. The best play wins {win} of games, against "
            "{rival_win} for {rival}; all told it gains {loss} in [equity](equity).",
            win=win,
            rival=self._first_name,
            rival_win=rival_win,
            loss=decimal(self._loss, 3),
        )
        return self._reason(Kind.EQUITY, sentence)

    def _reason(
        self, kind: Kind, *sentences: Message | None, about: Finding | None = None
    ) -> Reason:
        spans = spans_of(filter(None, sentences), self._language)
        return Reason(kind, spans, about.points, about.rolls) if about else Reason(kind, spans)


def worth_saying(
    best: Outlook, rival: Outlook, loss: float
) -> tuple[list[Finding], Finding | None]:
    """What explains the loss, weightiest first, and the best play's main drawback."""
    pros, cons = advantages(best, rival), _weightiest_by_topic(advantages(rival, best))
    pros = _weightiest_by_topic([_net(pro, cons) for pro in _settled(pros, cons, loss)])
    if not pros or sum(pro.weight for pro in pros) < EXPLAINS * min(loss, HUGE):
        return [], None
    enough = WORTH_SAYING * pros[0].weight
    pros = [pro for pro in pros if pro.weight >= enough or pro.topic is Topic.HITTING]
    told = {pro.topic for pro in pros}
    if any(pro.kind is Kind.NO_HIT for pro in pros):
        told.add(Topic.HITTING)
    if not best.board.contact or any(pro.kind is Kind.POINT_ON_BLOT for pro in pros):
        told.add(Topic.POINTS)
    if Topic.ANCHOR in told:
        told.add(Topic.BACK_CHECKERS)
    prices = (
        con
        for con in cons
        if con.topic in WORTH_GIVING_UP - told
        and con.kind is not Kind.BLOTS
        and con.weight >= max(enough, SMALLEST_PRICE)
    )
    return pros, next(prices, None)


def _net(pro: Finding, cons: list[Finding]) -> Finding:
    """A point made counts for less when the rival makes one too, and so on every topic."""
    offset = sum(con.weight for con in cons if con.topic is pro.topic)
    return replace(pro, weight=max(pro.weight - offset, pro.weight / 2))


def _settled(pros: list[Finding], cons: list[Finding], loss: float) -> list[Finding]:
    """Scale the estimated findings to the part of the loss that the measured ones leave over."""
    measured = _total([pro for pro in pros if pro.measured])
    estimated = _total([pro for pro in pros if not pro.measured])
    scale = min(max((loss + _total(cons) - measured) / (estimated or 1), 0.5), 1.6)
    return [pro if pro.measured else replace(pro, weight=pro.weight * scale) for pro in pros]


def _total(findings: list[Finding]) -> float:
    return sum(found.weight for found in _weightiest_by_topic(findings))


def _weightiest_by_topic(findings: list[Finding]) -> list[Finding]:
    chosen: dict[Topic, Finding] = {}
    for found in sorted(findings, key=lambda found: -found.weight):
        if all(found.claim.render() != other.claim.render() for other in chosen.values()):
            chosen.setdefault(found.topic, found)
    return list(chosen.values())
