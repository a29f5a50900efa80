"""Every phrase that the coach can say is held against brute force, on seeded games."""

import os
import random
from itertools import permutations
from types import SimpleNamespace

import pytest

from barpoint import Game, Roll, Rules
from barpoint.coach.cube.advice import notes
from barpoint.coach.cube.case import CubeCase
from barpoint.coach.findings import advantages
from barpoint.coach.findings.risk import why_bold
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import LINK
from barpoint.coach.turn import Turn
from barpoint.course import load_course
from barpoint.engine import Limit
from barpoint.formats import xgid
from barpoint.rules import ByColor
from tests.coach import cube_claims, play_claims
from tests.coach.brute_force import Played, Seen
from tests.coach.wording import PIECES, plain, read
from tools import translations

GAMES = int(os.environ.get("BARPOINT_COACH_GAMES", "10"))
QUICK = Limit(plies=0)


def moments(engine, seed):
    """The turns of one game before the roll, with mistakes enough to reach odd positions."""
    dice = random.Random(seed)
    length = dice.choice([None, 3, 5, 7])
    score = ByColor(*(dice.randrange(length) for _ in "wb")) if length else ByColor(0, 0)
    game = Game(length=length, score=score, rules=Rules(beavers=not length))
    while not game.result:
        if game.may_double and dice.random() < 0.015:
            game = game.double().take()
        rolled = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
        ranked = engine.rank_plays(rolled, QUICK)
        yield game, rolled, ranked
        game = rolled.play(dice.choice(ranked[:2]).play)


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
        yield holds_as_why(finding.why, a, b, subject)


def holds_as_why(message, a, b, subject=None):
    why, values = read(message)
    # Only the cost of a hit may name a point other than the claim's.
    assert values.get("point", subject) == subject or why.startswith("A hit on")
    if why not in play_claims.MAXIMS:
        assert play_claims.FACTS[why](a, b, SimpleNamespace(**values, subject=subject)), why
    return why


def holds_for_cube(message, case):
    template, values = read(message)
    if "fact" in values:
        template, values = read(values["fact"])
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


def test_every_phrase_about_a_play_is_true(engine):
    checked = set()
    for seed in range(GAMES):
        for _, game, ranked in moments(engine, seed):
            chosen = [each for each in ranked[:2] + ranked[3:4] if not each.play.result.is_over]
            plays = [(Outlook(engine, game, each), Played(each)) for each in chosen]
            for (play, a), (other, b) in permutations(plays, 2):
                try:
                    for finding in advantages(play, other):
                        checked.update(holds_for_plays(finding, a, b))
                        assert all(0 <= point <= 25 for point in finding.points)
                    if excuse := why_bold(play.board):
                        checked.add(holds_as_why(excuse, a, b))
                except AssertionError as error:
                    error.add_note(f"{xgid(game)}: {play.play} against {other.play}")
                    raise
    known = {*play_claims.COUNTS, *play_claims.FACTS}
    assert len(checked & known) >= 0.8 * len(known), sorted(known - checked)


def test_every_sentence_about_the_cube_is_true(engine):
    checked = set()
    for seed in range(GAMES, 3 * GAMES):
        for game, _, _ in moments(engine, seed):
            decision, turn = engine.judge_cube(game, QUICK), Turn(engine, game)
            sides = [side(game, decision, color) for color in (game.turn, game.turn.opponent)]
            for answering in (False, True) if game.may_double else (False,):
                you, them = sides[::-1] if answering else sides
                case = SimpleNamespace(
                    game=game, decision=decision, answering=answering, you=you, them=them
                )
                said = notes(CubeCase(game, decision, turn, answering))
                assert 1 <= len(said) <= 3
                try:
                    checked.update(holds_for_cube(s, case) for n in said for s in n.sentences)
                except AssertionError as error:
                    error.add_note(f"{xgid(game)}: {answering=}")
                    raise
    known = {*cube_claims.SENTENCES, *(text for pair in cube_claims.ASSETS for text in pair)}
    assert len(checked & known) >= 0.7 * len(known), sorted(known - checked)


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
        for message in translations.extract("coach")
    }
    assert said == {
        *PIECES,
        *play_claims.COUNTS,
        *play_claims.SAME_COUNT,
        play_claims.NEGATION,
        *play_claims.WRAPPERS,
        *play_claims.FACTS,
        *play_claims.MAXIMS,
        *play_claims.VERDICTS,
        *(text for pair in cube_claims.ASSETS for text in pair),
        *cube_claims.SENTENCES,
        *cube_claims.MAXIMS,
    }
