"""Writing barpoint's own JSON, which keeps everything."""

import json
from dataclasses import asdict
from typing import Any

from barpoint.formats.native import FORMAT, SEATS, VERSION
from barpoint.formats.positions.xgid import xgid
from barpoint.formats.record import (
    Event,
    GameRecord,
    IllegalPlay,
    MatchRecord,
    SetUp,
)
from barpoint.rules import (
    Color,
    Crawford,
    Ending,
    Game,
    Open,
    Play,
    Resign,
    Roll,
)

_ENDINGS = {Ending.BORNE_OFF: "bearoff", Ending.DROPPED: "drop", Ending.RESIGNED: "resign"}


def write_json(record: MatchRecord) -> str:
    games = [_game(game) for game in record.games]
    for oddity in record.oddities():
        entry = {"kind": oddity.kind, "action": oddity.event}
        detail = {"detail": oddity.detail} if oddity.detail else {}
        games[oddity.game]["oddities"].append(entry | detail)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "length": record.length or 0,
        "players": list(record.players),
        "score": list(record.score),
        "winner": _seat(record.winner),
        "conceded_by": _seat(record.conceded_by),
        "stop": record.stop and {"reason": record.stop.reason, "by": _seat(record.stop.by)},
        "rules": asdict(record.rules),
        "info": asdict(record.info),
        "help_used": list(record.help_used),
        "dice_proof": record.dice_proof and record.dice_proof.to_json(),
        "games": games,
    }
    return _lay_out(document, "") + "\n"


def _lay_out(value: Any, indent: str) -> str:
    """Indented down to the actions, each of which stays on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value.keys() & {"games", "actions"}:
        items = [f'{inner}"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _seat(color: Color | None) -> int | None:
    return SEATS.index(color) if color else None


def _game(game: GameRecord) -> dict[str, Any]:
    return {
        "score_before": list(game.start.score),
        "crawford": game.start.crawford is Crawford.DURING,
        "start": xgid(game.start) if game.start.opened else None,
        "stake": game.start.cube.value,
        "winner": _seat(game.winner),
        "points": game.points,
        "end": _ENDINGS[game.ending] if game.ending else "unfinished",
        "final_position_id": game.final.position_for(Color.WHITE).id,
        "final_xgid": xgid(game.final),
        "oddities": [],
        "comments": [{"action": each.event, "text": each.text} for each in game.comments],
        "actions": [_action(before, event) for before, event in game.moments()],
    }


def _action(before: Game, event: Event) -> dict[str, Any]:
    player = _seat(before.actor)
    match event:
        case Open(white, black):
            return {"type": "open", "dice": [white, black]}
        case Roll():
            return {"type": "roll", "player": player, "dice": [event.high, event.low]}
        case Play():
            return {"type": "play", "player": player, "play": " ".join(map(str, event.steps))}
        case IllegalPlay(result, notation):
            return {"type": "illegal_play", "player": player, "play": notation, "after": result.id}
        case Resign(kind, color):
            return {"type": "resign", "player": _seat(color or before.turn), "kind": int(kind)}
        case SetUp(game):
            return {"type": "set_up", "xgid": xgid(game)}
        case _:
            return {"type": type(event).__name__.lower(), "player": player}
