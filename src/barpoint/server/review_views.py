"""A review in the shapes that pages draw."""

from bisect import bisect_left
from collections import defaultdict
from typing import cast

from barpoint.analysis import Analysis, DecisionKind, Label, Moment, Performance, Summary
from barpoint.analysis.judging import may_deepen
from barpoint.formats import IllegalPlay, MatchRecord, OddityKind, Stop, StopReason, xgid
from barpoint.i18n.causes import translate_cause
from barpoint.rules import Color, Crawford, Play
from barpoint.server.advice import candidate, choice_view, told
from barpoint.server.protocol.advice import Choice
from barpoint.server.protocol.game import CubeView
from barpoint.server.protocol.jobs import JobView
from barpoint.server.protocol.match import EngineNotice
from barpoint.server.protocol.reviews import (
    Claimed,
    Findings,
    Look,
    PlayerSummary,
    Rating,
    Review,
    ReviewedGame,
    ReviewedPlayer,
    ReviewedResult,
    ReviewListing,
    Turn,
    TurnDetail,
)
from barpoint.server.views import board_view, tally
from barpoint.services.reviews import Explained, Listed, Method, Opened


def listing_view(listed: Listed, language: str) -> ReviewListing:
    review, summaries, job, studied, sealed, shared = listed
    white, black = (
        ReviewedPlayer(
            side=color,
            name=review.players[color],
            summary=_summary(summaries[color]) if summaries else None,
        )
        for color in Color
    )
    result = None
    if review.result:
        length, score, winner = review.result
        result = ReviewedResult(length=length, score=tally(score), winner=winner)
    return ReviewListing(
        id=review.id,
        created=review.created,
        played_on=review.played_on,
        players=(white, black),
        you=review.color,
        claimed=Claimed(side=studied.side, left_out=studied.left_out) if studied else None,
        sealed=sealed,
        shared=shared,
        match_id=review.match_id,
        plies=review.plies,
        network=review.network,
        result=result,
        job=JobView.of(job, language) if job else None,
    )


def review_view(opened: Opened, language: str) -> Review:
    judging, look = opened.listed.job, None
    if job := opened.look:
        look = Look(
            method=cast(Method, job.kind), at=job.arguments["at"], job=JobView.of(job, language)
        )
    return Review(
        listing=listing_view(opened.listed, language),
        progress=judging.progress if judging and not opened.analysis else 1.0,
        engine=EngineNotice.of(opened.engine),
        findings=_findings(opened.analysis, opened.withheld, language) if opened.analysis else None,
        other_networks=opened.other_networks,
        look=look,
    )


def detail_view(explained: Explained) -> TurnDetail:
    decision = explained.decision
    return TurnDetail(
        alternatives=[
            candidate(option, decision.best, decision.made) for option in decision.options
        ],
        cube=decision.cube,
        plies=decision.best.plies,
        rollout_games=decision.rollout_games,
        may_deepen=may_deepen(decision),
        judge=decision.judge,
        network=explained.network,
        reasons=told(explained.advice),
    )


def _summary(summary: Summary) -> PlayerSummary:
    return PlayerSummary(
        total=_rating(summary.total),
        plays=_rating(summary.plays),
        cube=_rating(summary.cube),
        errors=summary.errors,
        blunders=summary.blunders,
        luck=summary.luck,
    )


def _rating(of: Performance) -> Rating:
    return Rating(pr=of.pr, level=of.level, decisions=of.decisions, equity_lost=of.equity_lost)


def _findings(analysis: Analysis, withheld: set[tuple[int, int]], language: str) -> Findings:
    record = analysis.record
    oddities, turns = list(record.oddities()), list(analysis.turns())
    skipped = {odd.game: odd.detail for odd in oddities if odd.kind is OddityKind.SKIPPED}
    comments = _comments(record, [moment.place for moment, _ in turns])
    return Findings(
        length=record.games[0].start.length,
        has_cube=record.rules.cube and record.length != 1,
        score=tally(record.score),
        winner=record.winner,
        stop=_stop(record),
        helped=[color for color in Color if record.help_used[color]],
        games=[
            ReviewedGame(
                score=tally(game.start.score),
                crawford=game.start.crawford is Crawford.DURING,
                winner=game.winner,
                points=game.points,
                ending=game.ending,
                oddities=sorted({odd.kind for odd in oddities if odd.game == number}),
                skipped=skipped.get(number),
                skipped_translated=translate_cause(skipped.get(number, ""), language),
                comments=comments[number, None],
            )
            for number, game in enumerate(record.games)
        ],
        turns=[
            _turn(moment, luck, comments[moment.place], moment.place in withheld)
            for moment, luck in turns
        ],
    )


def _stop(record: MatchRecord) -> Stop | None:
    if record.conceded_by and not record.stop:  # all that the first release noted
        return Stop(StopReason.CONCEDED, record.conceded_by)
    return record.stop


def _comments(
    record: MatchRecord, turns: list[tuple[int, int]]
) -> dict[tuple[int, int | None], list[str]]:
    """Each under the first turn from its event on, or where there is none, under its game."""
    found = defaultdict[tuple[int, int | None], list[str]](list)
    for number, game in enumerate(record.games):
        end = bisect_left(turns, (number + 1, 0))
        for comment in game.comments:
            index = end if comment.event is None else bisect_left(turns, (number, comment.event))
            found[turns[index] if index < end else (number, None)].append(comment.text)
    return found


def _turn(moment: Moment, luck: float | None, comments: list[str], withheld: bool) -> Turn:
    game, event, decision = moment.game, moment.event, moment.decision
    if decision:
        kind, made = decision.kind, choice_view(decision.made)
    elif isinstance(event, Play | IllegalPlay):
        kind, made = DecisionKind.PLAY, Choice(name=str(event), steps=[])
    else:
        kind = DecisionKind.TAKE if game.cube_offers else DecisionKind.DOUBLE
        made = Choice(name=moment.name, steps=[])
    return Turn(
        at=moment.place,
        side=moment.color,
        kind=kind,
        board=board_view(game),
        cube=CubeView(value=game.cube.value, owner=game.cube.owner),
        dice=(game.dice.high, game.dice.low) if game.dice else None,
        xgid=xgid(game),
        made=made,
        best=choice_view(decision.best) if decision else None,
        label=decision.label if decision else Label.GOOD,
        loss=decision.loss if decision else 0.0,
        forced=decision is not None and len(decision.options) == 1,
        illegal=isinstance(event, IllegalPlay),
        withheld=withheld,
        luck=luck,
        standing=moment.standing,
        comments=comments,
    )
