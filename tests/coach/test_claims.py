"""Every phrase that the coach can say is held against brute force."""

from itertools import permutations
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint import Color, Cube, Game, Play, Rules
from barpoint.coach.cube.advice import notes
from barpoint.coach.cube.case import CubeCase
from barpoint.coach.findings import advantages
from barpoint.coach.findings.figures import chances, cost, gammons, replies, the_score
from barpoint.coach.findings.risk import why_bold
from barpoint.coach.gap import Gap
from barpoint.coach.outlook import Outlook
from barpoint.coach.purpose import purpose
from barpoint.coach.reasons import LINK
from barpoint.course import load_course
from barpoint.formats import read_id, xgid
from barpoint.rules.scoring import MAX_CUBE
from tests.coach import cube_claims, play_claims
from tests.coach.brute_force import Played, Seen
from tests.coach.games import QUICK, examples, positions
from tests.coach.plan_claims import PLANS
from tests.coach.verdicts import VERDICTS
from tests.coach.wording import PIECES, parts, plain, read
from tests.rules.samples import rolls
from tools import translations

PLAY_PHRASES = {
    *play_claims.COUNTS,
    *play_claims.SAME_COUNT,
    play_claims.NEGATION,
    *play_claims.WRAPPERS,
    *play_claims.FACTS,
    *play_claims.MAXIMS,
    *play_claims.COSTS,
}
CUBE_SENTENCES = {
    *(text for pair in cube_claims.ASSETS for text in pair),
    *cube_claims.SENTENCES,
    *cube_claims.MAXIMS,
}


def holds_for_plays(finding, a, b):
    """Checks a finding's three phrases, and yields their templates."""
    claim, values = read(finding.claim)
    back_aside = claim in play_claims.WRAPPERS
    if back_aside:
        yield claim
        claim, values = read(values["claim"])
    contrast, rival_values = read(finding.contrast)
    if contrast in play_claims.WRAPPERS:
        yield contrast
        assert len(b.hits) > len(a.hits)
        contrast, rival_values = read(rival_values["contrast"])
    subject = values.get("point")
    marked = finding.points[0] if finding.points else None
    v = SimpleNamespace(**values, subject=subject, back_aside=back_aside)

    assert claim in play_claims.COUNTS or claim in play_claims.FACTS
    if count := play_claims.COUNTS.get(claim):
        assert count(a, v) == values.get("rolls", values.get("n", 0)), claim
    if fact := play_claims.FACTS.get(claim):
        assert fact(a, b, v), claim

    if contrast in play_claims.SAME_COUNT:
        assert count(a, v) != count(b, v) == rival_values.get("n", 0), (claim, contrast)
    elif contrast == play_claims.NEGATION:
        assert not fact(b, a, v), claim
    else:
        v = SimpleNamespace(**rival_values, subject=subject)
        assert play_claims.FACTS[contrast](b, a, v), (claim, contrast)
    yield from (claim, contrast)
    if finding.why:
        yield holds_as_why(finding.why, a, b, subject, marked)


def holds_for_deed(deed, why, a, b):
    """The same for what `a` does and `b` does not."""
    claim, values = read(deed.claim)
    v = SimpleNamespace(**values, back_aside=False)
    if count := play_claims.COUNTS.get(claim):
        assert count(a, v) == values.get("n", 0), claim
    else:
        assert play_claims.FACTS[claim](a, b, v), claim
    yield claim
    if why:
        yield holds_as_why(why, a, b, values.get("point", deed.point), deed.point)


def holds_as_why(message, a, b, subject=None, marked=None):
    why, values = read(message)
    # Only the cost of a hit may name a point other than the claim's.
    assert values.get("point", subject) == subject or why.startswith("A hit on")
    if why not in play_claims.MAXIMS:
        assert play_claims.FACTS[why](
            a, b, SimpleNamespace(**values, subject=subject, marked=marked)
        ), why
    return why


def holds_for_cube(message, case):
    """Checks a sentence, and yields its template, or those of the facts that it lists."""
    for part in parts(message.values.get("fact", message)):
        yield _holds_for_cube(*read(part), case)


def _holds_for_cube(template, values, case):
    for wordings, fact in cube_claims.ASSETS.items():
        if template in wordings:
            is_yours = template == wordings[0]
            v = SimpleNamespace(**values, is_yours=is_yours)
            assert fact(case.you if is_yours else case.them, v), (template, values)
            return template
    if template not in cube_claims.MAXIMS:
        assert cube_claims.SENTENCES[template](case, SimpleNamespace(**values)), (template, values)
    return template


def side(game, decision, color):
    seen = Seen(game.position_for(color))
    seen.chances = decision.evaluation.pov(color).chances
    seen.away = game.length and game.length - game.score[color]
    return seen


def holds_for_gap(gap, a, b):
    """Checks what the engine's figures say by themselves, and yields the templates."""
    for find in (the_score, gammons, replies, chances):
        if finding := find(gap):
            yield from holds_for_plays(finding, a, b)
    if gap.is_in_the_chances:
        template, _ = read(cost(gap))
        assert play_claims.COSTS[template](a, b), template
        yield template


def phrases_checked(engine, game, ranked):
    """Checks all that speaks for each of these plays against each other one."""
    checked = set()
    plays = [(Outlook(engine, game, each), Played(engine, game, each)) for each in ranked]
    for (play, a), (other, b) in permutations(plays, 2):
        try:
            if (loss := a.equity - b.equity) >= 0.02:
                checked.update(holds_for_gap(Gap(engine, play, other, loss), a, b))
                for deed, foil in purpose(engine, play, [a.ranked, b.ranked]):
                    checked.update(holds_for_deed(deed, deed.why(foil), a, b))
            for finding in advantages(play, other):
                checked.update(holds_for_plays(finding, a, b))
                assert all(0 <= point <= 25 for point in finding.points)
            if excuse := why_bold(play.board):
                checked.add(holds_as_why(excuse, a, b))
        except AssertionError as error:
            error.add_note(f"{xgid(game)}: {play.play} against {other.play}")
            raise
    return checked


def sentences_checked(engine, game):
    """Checks what each player is told about the cube."""
    checked = set()
    decision = engine.judge_cube(game, QUICK)
    sides = [side(game, decision, color) for color in (game.turn, game.turn.opponent)]
    for answering in (False, True) if game.may_double else (False,):
        you, them = sides[::-1] if answering else sides
        case = SimpleNamespace(
            engine=engine, game=game, decision=decision, answering=answering, you=you, them=them
        )
        said = notes(CubeCase(engine, game, decision, answering))
        try:
            assert 1 <= len(said) <= 3
            sentences = [sentence for note in said for sentence in note.sentences]
            templates = {each for sentence in sentences for each in holds_for_cube(sentence, case)}
            yours, theirs = cube_claims.right_choices(case)
            assert cube_claims.advised_by(templates) - {theirs} == {yours}
        except AssertionError as error:
            error.add_note(f"{xgid(game)}: {answering=}")
            raise
        checked |= templates
    return checked


@given(st.data(), rolls)
def test_what_is_said_about_any_play_is_true(engine, data, roll):
    game = data.draw(positions(engine)).roll(roll)
    ranked = engine.rank_plays(game, QUICK)
    chosen = [each for each in ranked[:2] + ranked[3:4] if not each.play.result.is_over]
    phrases_checked(engine, game, chosen)


@given(st.data())
def test_what_is_said_about_any_cube_is_true(engine, data):
    sentences_checked(engine, data.draw(positions(engine)))


def test_every_phrase_about_a_play_is_said_and_true(engine):
    checked = set()
    for position, *notations in examples("plays.txt"):
        game = read_id(position)
        plays = [Play.parse(notation, game.position, game.dice) for notation in notations]
        ranked = [each for each in engine.rank_plays(game, QUICK) if each.play in plays]
        checked |= phrases_checked(engine, game, ranked)
    assert not PLAY_PHRASES - checked, "plays.txt needs a position for each of these"


def test_every_sentence_about_the_cube_is_said_and_true(engine):
    games = [read_id(position) for (position,) in examples("cubes.txt")]
    games += Game(rules=Rules(cube=False)), Game(cube=Cube(MAX_CUBE, Color.WHITE))
    checked = set().union(*(sentences_checked(engine, game) for game in games))
    assert not CUBE_SENTENCES - checked, "cubes.txt needs a position for each of these"


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_translations_link_the_same_terms(language):
    for message in translations.current_catalogue("coach", language):
        english = message.id[0] if message.pluralizable else message.id
        translated = message.string[0] if message.pluralizable else message.string
        terms = [{term for _, term in LINK.findall(text)} for text in (english, translated)]
        assert terms[0] == terms[1], english
        assert terms[0] <= set(load_course().reference.terms)


def test_no_phrase_escapes_these_checks():
    said = {
        plain(message if isinstance(message, str) else message[0])
        for message, _ in translations.extract("coach")
    }
    assert said == {*PIECES, *PLAY_PHRASES, *VERDICTS, *PLANS, *CUBE_SENTENCES}
