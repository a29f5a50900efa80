"""Choosing, from all that differs between two plays, the little that is worth saying."""

from dataclasses import replace

from barpoint.coach.board import BACK
from barpoint.coach.findings import Finding, Topic, advantages
from barpoint.coach.findings.figures import chances, gammons, replies, the_score
from barpoint.coach.findings.finding import DEEDS
from barpoint.coach.findings.hitting import LEAST_HIT
from barpoint.coach.gap import Gap
from barpoint.coach.reasons import Kind
from barpoint.coach.words import ways

# A second finding must weigh this share of the first.
WORTH_SAYING = 0.3
# A finding that accounts for less than this share of the gap does not move the equity.
MOVES = 0.2
# A larger loss comes from the cube or the score magnifying the same facts.
HUGE = 0.15
# What a play does is plainer than the shots that it thereby saves, so it is told first.
DEED_BONUS = 2.0
# However great, a risk is told after a hit.
MOST_RISK = 0.29
FINER = (Topic.DEVELOPMENT, Topic.SHAPE)
SMALLEST_PRICE = 0.06


def worth_saying(gap: Gap) -> tuple[list[Finding], Finding | None]:
    """What explains the gap, in the order of telling, and the best play's main drawback."""
    cons = _weightiest_by_topic(advantages(gap.rival, gap.best))
    pros = _weightiest_by_topic(
        [_weighed(pro, cons, gap) for pro in advantages(gap.best, gap.rival)]
    )
    if by_score := the_score(gap):
        is_safe = gap.from_gammons_saved > gap.from_gammons_won
        how = [pro for pro in pros if is_safe or pro.topic is not Topic.RISK][:1]
        return [by_score, *how], _price(how, cons, gap)
    least = MOVES * min(gap.loss, HUGE)
    # A slight finding is better than none, but is never added to a weightier one.
    slight = [pro for pro in pros if pro.weight >= least / 3]
    pros = [pro for pro in slight if pro.weight >= least] or slight[:1]
    if pros and pros[0].kind is Kind.PAY_NOW and pros[0].topic is not Topic.RISK:
        return pros[:1], None
    pros = pros[:1] + [pro for pro in pros[1:] if _adds(pro, pros[0], gap)][:1]
    pros.sort(key=lambda pro: pro.topic is not Topic.HITTING or pro.weight < LEAST_HIT)
    price = _price(pros, cons, gap)
    is_told = any(pro.kind in (Kind.SAVE_GAMMON, Kind.WIN_GAMMON) for pro in pros)
    # A price that is not a risk says by itself where the rival loses.
    if not is_told and (not price or price.topic is Topic.RISK) and (by_gammons := gammons(gap)):
        return [*pros[: 1 if price else 2], by_gammons], price
    return pros or [replies(gap) or chances(gap)], price


def _weighed(pro: Finding, cons: list[Finding], gap: Gap) -> Finding:
    """A finding counts only for the part of the gap through which it could act."""
    weight = pro.weight
    if pro.topic is Topic.RISK:
        weight = min(weight, max(gap.from_shots, weight / 3), MOST_RISK)
    elif pro.topic in FINER:
        is_defence = gap.from_wins < 0 and gap.from_gammons_saved > gap.from_gammons_won
        weight *= 0.2 if is_defence else min(max(gap.from_position / 0.04, 0.4), 1.5)
    # A point made counts for less when the rival makes one too, and so on every topic.
    if pro.topic is not Topic.HITTING:
        offset = sum(con.weight for con in cons if con.topic is pro.topic)
        weight = max(weight - offset, weight * 0.6)
    return replace(pro, weight=weight * (DEED_BONUS if pro.topic in DEEDS else 1))


def _adds(pro: Finding, first: Finding, gap: Gap) -> bool:
    """False if it is slight, has been told already, or if the rival does as much in its own way."""
    if pro.topic is Topic.HITTING:
        return True
    if pro.points == first.points[:1] and (first.rolls or first.kind is not Kind.CLEAR_REAR):
        return False
    # A risk avoided leaves open what the play does instead, however slight.
    is_open = first.topic is Topic.RISK and gap.from_position > 0
    if pro.weight < WORTH_SAYING * first.weight and (not is_open or pro.topic is Topic.NEXT_ROLL):
        return False
    if pro.topic is Topic.RISK:
        if first.kind in (Kind.RUN, Kind.ESCAPE) and pro.points[:1] >= (BACK.start,):
            return False
        return first.own_rolls or not first.rolls
    rivals = [con.weight for con in advantages(gap.rival, gap.best) if con.topic is pro.topic]
    return max(rivals, default=0) * DEED_BONUS < pro.weight


def _price(pros: list[Finding], cons: list[Finding], gap: Gap) -> Finding | None:
    """What the rival has that a learner would miss."""
    if not pros or not gap.best.board.contact or not gap.is_in_the_chances:
        return None
    told = {Topic.HITTING if pro.kind is Kind.NO_HIT else pro.topic for pro in pros}
    told |= {pro.topic for pro in pros}
    missed = (
        con
        for con in sorted(cons, key=lambda con: con.topic is not Topic.HITTING)
        if con.topic in {*DEEDS, Topic.RISK} - told
        and con.weight >= SMALLEST_PRICE
        and not (con.topic is Topic.POINTS and not 2 < con.points[0] <= 13)
        and con.kind not in (Kind.BLOTS, Kind.DUPLICATION, Kind.PAY_NOW)
        and (con.topic is not Topic.RISK or _is_bolder(gap))
    )
    return next(missed, None)


def _is_bolder(gap: Gap) -> bool:
    """A rival that stays back under attack is not the safer play, however few its shots."""
    best, rival = gap.best, gap.rival
    risked = best.chances.lose_gammon - rival.chances.lose_gammon
    is_open = len(best.loose) > len(rival.loose) and rival.back_risk < best.back_risk + 0.02
    if best.chances.win < 0.15 or ways(best.shots(best.exposed)) <= ways(
        rival.shots(rival.exposed)
    ):
        return False
    return gap.from_shots < -SMALLEST_PRICE / 2 and risked > (-0.01 if is_open else 0)


def _weightiest_by_topic(findings: list[Finding]) -> list[Finding]:
    chosen: dict[Topic, Finding] = {}
    for found in sorted(findings, key=lambda found: -found.weight):
        chosen.setdefault(found.topic, found)
    return list(chosen.values())
