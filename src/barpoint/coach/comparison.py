"""Putting the difference between two plays into sentences."""

from dataclasses import replace

from barpoint.coach.choosing import worth_saying
from barpoint.coach.findings import Finding, Topic
from barpoint.coach.findings.figures import cost
from barpoint.coach.findings.risk import why_bold
from barpoint.coach.gap import Gap
from barpoint.coach.reasons import Kind, Reason, spans_of
from barpoint.i18n import Message

# Contrasts that say no more than that the rival lacks the advantage.
_BARE = ("does not", "does not hit", "hits none")
# Contrasts that name another point come last, or "that point" would seem to mean theirs.
_ANOTHER_POINT = (
    "makes {point} instead",
    "gives up {lost} to make {point}",
    "starts {point} instead",
)
# Findings on these topics speak for themselves once the main reason has been given.
_PLAIN = (Topic.RISK, Topic.SHAPE, Topic.NEXT_ROLL)
_BIG_RISK = 0.2


class Comparison:
    """The best play against a rival, which is called `name` or else by its notation."""

    def __init__(self, gap: Gap, name: Message | None, language: str) -> None:
        self._gap, self._language, self._is_yours = gap, language, bool(name)
        self._rival = name or str(gap.rival.play)
        self.pros, self._drawback = worth_saying(gap)

    def reasons(self) -> tuple[Reason, ...]:
        reasons: list[Reason] = []
        rival = self._rival
        for pro in self.pros:
            play = Message("the best play also") if reasons else str(self._gap.best.play)
            is_bare = pro.contrast.template in _BARE and (reasons or not self._is_yours)
            why = None if reasons and self._is_plain(pro) else pro.why
            if why and pro.contrast.template in _ANOTHER_POINT:
                other = Message("{play} {claim}.", play=rival, claim=pro.contrast)
                reasons.append(self._reason(pro, _told(pro, play, None), why, other))
            else:
                reasons.append(self._reason(pro, _told(pro, play, None if is_bare else rival), why))
            if not (is_bare or self._is_yours):
                rival = Message("the other play")
        return (*reasons, *([self._price(self._drawback, rival)] if self._drawback else []))

    def fault(self) -> Reason:
        """A big risk is the rival's own fault, and telling it gives less of the answer away."""
        risks = (pro for pro in self.pros if pro.topic is Topic.RISK and pro.weight >= _BIG_RISK)
        first = next(risks, self.pros[0])
        return self._reason(first, _told(first, Message("a better play"), self._rival), first.why)

    def _is_plain(self, pro: Finding) -> bool:
        is_kept = pro.topic is Topic.POINTS and pro.points[0] not in self._gap.best.made
        return is_kept or (pro.topic in _PLAIN and pro.kind is not Kind.DUPLICATION)

    def _price(self, con: Finding, rival: Message | str) -> Reason:
        excuse = None
        if con.topic is Topic.RISK:
            excuse = why_bold(self._gap.best.board)
            con = replace(con, kind=Kind.BOLD if excuse else Kind.SHOTS)
            sentence = Message("{rival} is safer for now, but gains too little.", rival=rival)
        else:
            sentence = Message(
                "{rival} {claim}, but {cost}.", rival=rival, claim=con.claim, cost=cost(self._gap)
            )
        return replace(self._reason(con, sentence, excuse), drawback=True)

    def _reason(self, about: Finding, *sentences: Message | None) -> Reason:
        # The score is the premise of what follows it.
        sentences = sentences[::-1] if about.kind is Kind.PLAY_TO_SCORE else sentences
        spans = spans_of(filter(None, sentences), self._language)
        return Reason(about.kind, spans, about.points, about.rolls, own_rolls=about.own_rolls)


def shortened(reasons: tuple[Reason, ...], most: int) -> tuple[Reason, ...]:
    """The later advantages make way for the price."""
    price = tuple(reason for reason in reasons if reason.drawback)
    return reasons[: min(most, len(reasons)) - len(price)] + price


def _told(pro: Finding, play: Message | str, rival: Message | str | None) -> Message:
    if rival is None:
        return Message("{play} {claim}.", play=play, claim=pro.claim)
    return Message(
        "{play} {claim}; {rival} {contrast}.",
        play=play,
        claim=pro.claim,
        rival=rival,
        contrast=pro.contrast,
    )
