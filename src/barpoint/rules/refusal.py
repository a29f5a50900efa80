"""Why the rules say no: a stable code for programs and a sentence for beginners."""

from enum import StrEnum, auto

from barpoint.errors import BarpointError


class Refusal(StrEnum):
    """The value is a stable code, fit to key a translation; `sentence` is the English."""

    NO_CHECKER = auto()
    ENTER_FIRST = auto()
    ENTRY_BLOCKED = auto()
    BLOCKED = auto()
    NOT_ALL_HOME = auto()
    HIGHER_POINT_FIRST = auto()
    WRONG_DIRECTION = auto()
    WRONG_DISTANCE = auto()
    NO_DICE_LEFT = auto()
    MUST_PLAY_BOTH = auto()
    MUST_PLAY_HIGHER = auto()
    PLAY_INCOMPLETE = auto()
    OTHER_POSITION = auto()

    NOT_OPENED = auto()
    ALREADY_OPENED = auto()
    ROLL_FIRST = auto()
    ALREADY_ROLLED = auto()
    ANSWER_DOUBLE = auto()
    ANSWER_RESIGNATION = auto()
    NO_DOUBLE_OFFERED = auto()
    NO_RESIGNATION_OFFERED = auto()
    NO_CUBE = auto()
    CRAWFORD_GAME = auto()
    NOT_YOUR_CUBE = auto()
    CUBE_AT_LIMIT = auto()
    NO_BEAVERS = auto()
    NO_RACCOONS = auto()
    GAME_OVER = auto()
    GAME_UNFINISHED = auto()
    OTHER_MATCH = auto()
    MATCH_OVER = auto()

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Refusal.NO_CHECKER: "You have no checker there.",
    Refusal.ENTER_FIRST: "You must enter from the bar first.",
    Refusal.ENTRY_BLOCKED: "You cannot enter there: your opponent holds that point.",
    Refusal.BLOCKED: "The way is blocked: you cannot land on two or more opposing checkers.",
    Refusal.NOT_ALL_HOME: "You can bear off only when all your checkers are in your home board.",
    Refusal.HIGHER_POINT_FIRST: (
        "A larger number bears off only from your highest point, and you have a checker "
        "further back."
    ),
    Refusal.WRONG_DIRECTION: "Checkers move only forwards, towards your home board.",
    Refusal.WRONG_DISTANCE: "Your dice do not move a checker that distance.",
    Refusal.NO_DICE_LEFT: "You have already played all your dice.",
    Refusal.MUST_PLAY_BOTH: (
        "You must play both dice when you can, and that move leaves no way to play the other."
    ),
    Refusal.MUST_PLAY_HIGHER: "When you can play only one die, it must be the higher one.",
    Refusal.PLAY_INCOMPLETE: "You still have a die to play.",
    Refusal.OTHER_POSITION: "That play belongs to another position or roll.",
    Refusal.NOT_OPENED: "First each player throws one die to see who starts.",
    Refusal.ALREADY_OPENED: "The game has already started.",
    Refusal.ROLL_FIRST: "Roll the dice first.",
    Refusal.ALREADY_ROLLED: "The dice are already rolled: play them first.",
    Refusal.ANSWER_DOUBLE: "The double must be taken or passed first.",
    Refusal.ANSWER_RESIGNATION: "The resignation must be accepted or refused first.",
    Refusal.NO_DOUBLE_OFFERED: "There is no double to answer.",
    Refusal.NO_RESIGNATION_OFFERED: "Nobody has offered to resign.",
    Refusal.NO_CUBE: "This game is played without the doubling cube.",
    Refusal.CRAWFORD_GAME: "Nobody may double in the Crawford game.",
    Refusal.NOT_YOUR_CUBE: "Your opponent owns the cube, so only they may double.",
    Refusal.CUBE_AT_LIMIT: "The cube cannot go any higher.",
    Refusal.NO_BEAVERS: "A beaver answers a double, and only when beavers are agreed.",
    Refusal.NO_RACCOONS: "A raccoon answers a beaver, and only when raccoons are agreed.",
    Refusal.GAME_OVER: "The game is over.",
    Refusal.GAME_UNFINISHED: "The game is not over yet.",
    Refusal.OTHER_MATCH: "That game was not played at this match's score and rules.",
    Refusal.MATCH_OVER: "The match is over.",
}


class IllegalActionError(BarpointError):
    """The rules forbid this action now. `refusal` says why."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return self.refusal.sentence


class IllegalPlayError(IllegalActionError):
    """The checkers cannot move like that."""


class NotationError(BarpointError):
    """The text is not play notation."""


class AmbiguousPlayError(BarpointError):
    """The notation fits more than one legal play."""


class SetupError(BarpointError):
    """No such position, roll, cube, score or set of rules exists, or its ID is malformed."""
