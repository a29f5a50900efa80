"""Putting the difference between two plays into sentences."""

from dataclasses import replace

from barpoint.coach.board import BACK
from barpoint.coach.choosing import worth_saying
from barpoint.coach.findings import Finding, Topic
from barpoint.coach.findings.figures import cost
from barpoint.coach.findings.finding import DEEDS
from barpoint.coach.findings.hitting import KINDS as HITS
from barpoint.coach.findings.points import USUAL_WORTH
from barpoint.coach.findings.risk import why_bold
from barpoint.coach.gap import Gap
from barpoint.coach.outlook import Outlook
from barpoint.coach.purpose import Deed
from barpoint.coach.reasons import MOST_REASONS, Kind, Reason, spans_of
from barpoint.coach.words import ways
from barpoint.i18n import Message

# Contrasts that say no more than that the rival lacks the advantage.
_BARE = ("does not", "does not hit")
# Contrasts that name another point come last, or "that point" would seem to mean theirs.
_ANOTHER_POINT = (
    "makes {point} instead",
    "gives up {lost} to make {point}",
    "starts {point} instead",
)
# Findings on these topics speak for themselves once the main reason has been given.
_PLAIN = (Topic.RISK, Topic.SHAPE, Topic.NEXT_ROLL)
_BIG_RISK = 0.2
# What a step with a back checker is usually worth, beside a point.
_STEP_UP = 0.05

Deeds = list[tuple[Deed, Outlook]]


class Comparison:
    """The best play against a rival, which is called `name` or else by its notation."""

    def __init__(self, gap: Gap, name: Message | None, language: str) -> None:
        self._gap, self._language, self._is_yours = gap, language, bool(name)
        self._rival = name or str(gap.rival.play)
        self.pros, self._drawback = worth_saying(gap)

    def reasons(self) -> tuple[Reason, ...]:
        return self._compared(self.pros)

    def with_purpose(self, deeds: Deeds) -> tuple[Reason | None, tuple[Reason, ...]]:
        """The idea and the reasons. Deeds that the main reason leaves out go before or after it."""
        first, *others = self.pros
        deeds = [(deed, foil) for deed, foil in deeds if self._adds(deed, first)]
        if not deeds or (first.kind is Kind.PLAY_TO_SCORE and others):
            return None, self.reasons()
        deed, foil = deeds[0]
        is_in_prime = first.kind is Kind.PRIME and deed.point in first.points
        why = None if is_in_prime else deed.why(foil)
        if self._leads(deed, first):
            if deed.kind in (Kind.POINT, Kind.ANCHOR):
                # The reason speaks of "that point", which must be the last one named.
                deeds = [*(each for each in deeds[1:2] if not each[0].is_slight), deeds[0]]
            idea = introduced(str(self._gap.best.play), deeds[:2], why, self._language)
            gammons = [pro for pro in others if pro.topic is Topic.GAMMONS]
            first = replace(first, why=None) if _are_alike(why, first.why) else first
            return idea, self._compared([first, *gammons], after_idea=True)
        if others and (deed.is_slight or deed.is_told_by(others[0])):
            return None, self.reasons()
        is_more = deed.kind is Kind.POINT and first.topic is Topic.POINTS
        why = None if deed.is_slight or is_more or _are_alike(why, first.why) else why
        also = introduced(Message("the best play also"), deeds[:1], why, self._language)
        main, *price = self._compared([first])
        return None, (main, also, *price)

    def _adds(self, deed: Deed, first: Finding) -> bool:
        """Safety or a builder that the rival has too is only better than bare figures."""
        is_shared = deed.kind in (Kind.SAFE, Kind.BUILDERS) and deed.is_done(self._gap.rival.board)
        return not deed.is_told_by(first) and not (is_shared and first.topic in DEEDS)

    def _leads(self, deed: Deed, first: Finding) -> bool:
        """Whether a teacher would name the deed before the main difference from the rival."""
        if first.topic not in (*DEEDS, Topic.RISK):
            return True
        is_remote = ways(first.rolls) <= 2 and self._gap.best.board.count(BACK)
        if first.topic is Topic.RISK and first.rolls and is_remote:
            return True
        if first.topic is Topic.RISK or first.kind is Kind.CONTACT or self._is_kept(first):
            return deed.kind is Kind.SAFE or not deed.is_slight
        if deed.kind is not Kind.POINT or not deed.point:
            return deed.kind in HITS
        if len(row := self._gap.best.board.prime) >= 6 and deed.point in row:
            return True
        worth = USUAL_WORTH.get(deed.point, 0)
        if first.topic is Topic.POINTS:
            return worth > USUAL_WORTH.get(first.points[0], 0)
        is_step = first.topic is Topic.BACK_CHECKERS and first.kind is not Kind.ANCHOR
        return is_step and first.points[0] in BACK and worth > _STEP_UP

    def _is_kept(self, pro: Finding) -> bool:
        is_held = pro.topic is Topic.POINTS or pro.kind is Kind.ANCHOR
        return is_held and pro.points[0] not in self._gap.best.made

    def _compared(self, pros: list[Finding], after_idea: bool = False) -> tuple[Reason, ...]:
        reasons: list[Reason] = []
        rival = self._rival
        for pro in pros[: MOST_REASONS - after_idea - bool(self._drawback)]:
            place = len(reasons) + after_idea
            # "Also loses a gammon" would read as a drawback.
            is_also = place == 1 and (pro.topic is not Topic.GAMMONS or pro.kind is Kind.WIN_GAMMON)
            play = Message("the best play also") if is_also else str(self._gap.best.play)
            is_bare = pro.contrast.template in _BARE and (reasons or not self._is_yours)
            is_stale = bool(reasons) and _are_alike(pro.why, pros[0].why)
            why = None if is_stale or (place and self._is_plain(pro)) else pro.why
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
        is_far_back = pro.topic is Topic.RISK and pro.points[:1] >= (BACK.start,)
        if pro.kind in (Kind.DUPLICATION, Kind.BLOTS) or is_far_back:
            return False
        is_kept = pro.topic is Topic.POINTS and self._is_kept(pro)
        return is_kept or pro.kind is Kind.EQUITY or pro.topic in _PLAIN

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


def introduced(play: Message | str, deeds: Deeds, why: Message | None, language: str) -> Reason:
    """One deed or two in a sentence, and `why` the first is done."""
    (first, _), (last, _) = deeds[0], deeds[-1]
    claim = first.claim
    if last is not first:
        claim = Message("{first}, and {last}", first=first.claim, last=last.claim)
    sentences = filter(None, (Message("{play} {claim}.", play=play, claim=claim), why))
    points = tuple(deed.point for deed, _ in deeds if deed.point)
    return Reason(first.kind, spans_of(sentences, language), points)


def _are_alike(one: Message | None, other: Message | None) -> bool:
    return bool(one and other and one.template == other.template)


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
