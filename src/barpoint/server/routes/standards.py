"""The presets and thresholds, so that no page needs a copy of its own."""

from fastapi import APIRouter

from barpoint.evaluation import BAD_CUBE, BLUNDER, ERROR
from barpoint.rules import Preset
from barpoint.rules.match import MAX_PRESET_LENGTH
from barpoint.server.protocol import Model
from barpoint.server.protocol.game import RuleSet
from barpoint.server.views import rule_set

router = APIRouter(tags=["matches"])


class PresetView(Model):
    name: Preset
    rules: RuleSet
    length: int | None
    """Unless another is chosen. None for an unlimited session."""
    lengths: list[int]
    """Those to offer first."""


class Thresholds(Model):
    """The least loss of equity that earns each name."""

    error: float
    blunder: float
    bad_cube: float
    """The tutor objects to a cube choice from this loss, and to a play from a blunder."""


class Standards(Model):
    presets: list[PresetView]
    """The first is the default."""
    longest_match: int
    thresholds: Thresholds


@router.get("/standards")
async def standards() -> Standards:
    """The usual ways to play, and what a mistake is. The same for as long as the server runs."""
    return Standards(
        presets=[
            PresetView(
                name=preset,
                rules=rule_set(preset.rules),
                length=preset.match().length,
                lengths=list(preset.lengths),
            )
            for preset in Preset
        ],
        longest_match=MAX_PRESET_LENGTH,
        thresholds=Thresholds(error=ERROR, blunder=BLUNDER, bad_cube=BAD_CUBE),
    )
