"""What each phrase about a play asserts.

`a` is the play spoken of and `b` the other, both as `Played`. `v` has the phrase's values, and
`v.subject` the point named by the claim that the phrase follows.
"""

HOME = range(1, 7)
BACK = range(18, 25)


def _crossovers(a):
    return sum(s.source > 6 and (s.source - 1) // 6 != (s.target - 1) // 6 for s in a.steps)


def _entering_misses(a):
    return 36 - sum(x not in a.points or y not in a.points for x in HOME for y in HOME)


def _direct(a, die):
    return {blot for blot in a.blots if blot <= 18 and blot - die in a.their_checkers}


def _breaks_home(a):
    return a.rolls(lambda play: sum(n > 1 for n in play.result.opponent[1:7]) < a.home, all)


def _pointing(a, v):
    return a.other.making([25 - blot for blot in a.blots if blot >= 19])


def _home_blots(a, v):
    return len(a.blots & set(HOME))


# Claims that state a number, and how to count it. A phrase without `n` or `rolls` says "none".
COUNTS = {
    "leaves {n} shot in 36": lambda a, v: a.shots(range(1, 19 if v.back_aside else 25)),
    "leaves no shot": lambda a, v: a.shots(range(1, 19 if v.back_aside else 25)),
    "leaves {n} blot": lambda a, v: len(a.blots),
    "leaves no blot": lambda a, v: len(a.blots),
    "leaves {n} blot in your home board": _home_blots,
    "leaves no blot in your home board": _home_blots,
    "gives them {rolls} to hit a back checker and make the point": _pointing,
    "gives them no roll to hit a back checker and make the point": _pointing,
    "gives them {rolls} to run out of your home board": lambda a, v: a.other.running(),
    "gives them no roll to run out of your home board": lambda a, v: a.other.running(),
    "leaves {rolls} that would force a blot next turn": lambda a, v: a.forced_blots(),
    "leaves no roll that would force a blot next turn": lambda a, v: a.forced_blots(),
    "leaves {rolls} that would break your home board next turn": lambda a, v: _breaks_home(a),
    "leaves no roll that would break your home board next turn": lambda a, v: _breaks_home(a),
    "lets you cover {point} from your spares with {rolls}": lambda a, v: (
        a.making([v.point]) if v.point in a.blots else None
    ),
    "lets you make {point} from your spares with {rolls}": lambda a, v: a.making([v.point]),
    "lets you hit a blot in the outfield next turn with {rolls}": lambda a, v: a.hitting(
        range(7, 19)
    ),
    "lets you bear off a checker next turn with {rolls}": lambda a, v: a.bearing_off(1),
    "lets you bear off two checkers next turn with {rolls}": lambda a, v: a.bearing_off(2),
    "lets you finish next turn with {rolls}": lambda a, v: a.rolls(lambda p: p.result.is_over),
    "aims {n} builders at {point}": lambda a, v: sum(
        a.mine[v.point + die] in (1, *range(3, 16)) for die in HOME
    ),
    "brings a builder to {point}, for {n} checkers in or near your home board": lambda a, v: sum(
        checker <= 11 for checker in a.checkers
    ),
    "makes {point}, for a prime of {n} points in a row": lambda a, v: len(a.row),
    "keeps your prime of {n} points in a row": lambda a, v: len(a.row),
    "keeps {point}, for a prime of {n} points in a row": lambda a, v: len(a.row),
    "hits {n} checkers": lambda a, v: a.theirs[0] - a.before.theirs[0],
    "bears off {n} checker": lambda a, v: sum(step.target == 0 for step in a.steps),
    "makes {n} crossover": lambda a, v: _crossovers(a),
    "leaves {n} pip to bring everything home": lambda a, v: sum(max(c - 6, 0) for c in a.checkers),
}

# Contrasts that give the other play's figure for the same count.
SAME_COUNT = {
    "leaves {n}",
    "gives them {n}",
    "with only {n}",
    "with none",
    "aims only {n}",
    "aims none",
    "has only {n}",
    "bears off only {n}",
    "bears off none",
    "makes only {n}",
    "makes none",
}
NEGATION = "does not"
WRAPPERS = {"{claim}, not counting your back checkers", "{contrast} for the sake of a hit"}

FACTS = {
    # Hitting
    "hits their blot on {point}": lambda a, b, v: v.point in a.hits and v.point not in b.hits,
    "hits on {point} and makes the point": lambda a, b, v: v.point in a.made & set(a.hits),
    "hits on {point} instead": lambda a, b, v: v.point in a.hits and v.subject not in a.hits,
    "hits only {n}": lambda a, b, v: len(a.hits) == v.n < len(b.hits),
    "does not hit": lambda a, b, v: not a.hits,
    "They must enter them before they can move anything else.": lambda a, b, v: a.theirs[0] > 1,
    "The hit sends them to the bar, with no blot there to hit back.": lambda a, b, v: (
        a.theirs[0] and v.subject in a.points
    ),
    "That checker must start again, which costs them {n} pips.": lambda a, b, v: (
        a.their_pips - a.before.their_pips >= v.n == v.subject
    ),
    "This hit costs them {n} pips, the other only {m}.": lambda a, b, v: (
        v.n == v.subject > v.m and v.m in b.hits
    ),
    "That makes {n} of their checkers on the bar.": lambda a, b, v: a.theirs[0] == v.n > 1,
    "They must use half their roll to enter from the bar.": lambda a, b, v: a.theirs[0] == 1,
    "Your board is closed: they cannot enter, or move at all.": lambda a, b, v: (
        a.other.rolls(lambda play: play.steps) == 0
    ),
    "You hold {points} home points, so {n} of their 36 rolls fail to enter.": lambda a, b, v: (
        a.home == v.points and v.n == _entering_misses(a) == a.other.rolls(lambda p: not p.steps)
    ),
    "They were threatening to hit you, and must now spend half their roll on entering: "
    "a tempo hit.": lambda a, b, v: b.shots() and a.theirs[0] == 1 and not b.theirs[0],
    "Left alone, they could make an anchor there with {rolls}.": lambda a, b, v: (
        b.other.making([25 - v.subject], spares_only=False) == v.rolls > 0
    ),
    "Left alone, they could run out of your home board with {rolls}.": lambda a, b, v: (
        b.other.running() == v.rolls > 0
    ),
    "Fight first for the higher point: both sides want it more.": lambda a, b, v: (
        v.subject > min(b.hits)
    ),
    # Points
    "makes {point}": lambda a, b, v: v.point in a.made,
    "covers your blot on {point}": lambda a, b, v: v.point in a.before.blots & a.points,
    "keeps {point}": lambda a, b, v: v.point in a.before.points & a.points,
    "makes {point}, for a prime of {n} points in a row": lambda a, b, v: (
        v.point in a.made and v.point in a.row
    ),
    "keeps {point}, for a prime of {n} points in a row": lambda a, b, v: (
        v.point in a.before.points and v.point in a.row
    ),
    "keeps your prime of {n} points in a row": lambda a, b, v: set(a.row) <= a.before.points,
    "makes {point} instead": lambda a, b, v: v.point in a.made and v.subject not in a.points,
    "makes no point": lambda a, b, v: not a.made,
    "leaves a lone checker there": lambda a, b, v: v.subject in a.blots,
    "gives it up": lambda a, b, v: v.subject in a.before.points - a.points,
    "gives up {point}": lambda a, b, v: v.point in a.before.points - a.points,
    "gives it up for {point}": lambda a, b, v: v.subject not in a.points and v.point in a.made,
    "When a point must go, give up the highest and keep the rest side by side.": lambda a, b, v: (
        max(p for p in a.before.points - a.points if p <= 7) > v.subject
    ),
    "No roll can jump six points in a row.": lambda a, b, v: len(a.row) >= 6,
    "{point} blocks their back checkers, and makes it harder to enter after a hit.": (
        lambda a, b, v: min(a.their_checkers) < v.point <= 6
    ),
    "{point} blocks their back checkers.": lambda a, b, v: (
        min(a.their_checkers) < min(v.subject, 8)
    ),
    "Your back checkers need a safe place to land when they run.": lambda a, b, v: a.beyond(19),
    "{point} is a safe place to land for the checkers behind it.": lambda a, b, v: a.beyond(
        v.subject + 1
    ),
    "A home point also makes it harder for them to enter after a hit.": lambda a, b, v: (
        v.subject in HOME
    ),
    "Points side by side are the hardest to get past.": lambda a, b, v: (
        {v.subject - 1, v.subject + 1} & a.points
    ),
    # Back checkers
    "makes an anchor on {point}": lambda a, b, v: v.point in a.made and v.point in BACK,
    "keeps your anchor on {point}": lambda a, b, v: v.point in a.before.points & a.points,
    "has its anchor on {point}": lambda a, b, v: v.point in a.points and v.subject not in a.points,
    "keeps your back checkers together on {point}": lambda a, b, v: v.point in a.points - a.made,
    "splits them": lambda a, b, v: v.subject in a.blots and len(a.blots & set(BACK)) > 1,
    "splits your back checkers": lambda a, b, v: len(a.blots & set(BACK)) > 1,
    "leaves them together on {point}": lambda a, b, v: v.point in a.points - b.points,
    "On an anchor your back checkers are safe, and you always have a place to enter.": (
        lambda a, b, v: v.subject >= 19
    ),
    "runs a back checker to {point}": lambda a, b, v: (
        a.beyond(18) == a.before.beyond(18) - 1 and v.point in [step.target for step in a.steps]
    ),
    "runs your last back checker to {point}": lambda a, b, v: (
        (a.before.beyond(18), a.beyond(18)) == (1, 0) and a.mine[v.point]
    ),
    "runs {n} back checkers": lambda a, b, v: a.before.beyond(18) - a.beyond(18) == v.n,
    "gets all your back checkers out": lambda a, b, v: a.before.beyond(18) and not a.beyond(18),
    "leaves {n} checker behind": lambda a, b, v: a.beyond(18) == v.n > b.beyond(18),
    "leaves it behind": lambda a, b, v: a.beyond(18) == 1,
    "Get out while you can: they have {n} points in a row.": lambda a, b, v: (
        len(b.other.row) == v.n
    ),
    "On {point} it is safe, and can no longer be trapped.": lambda a, b, v: v.subject in a.points,
    "You lead the race by {n} pips, so head for home.": lambda a, b, v: a.lead == v.n > 1,
    "brings a back checker up to {point}": lambda a, b, v: a.gained(v.point),
    "brings it up to {point}": lambda a, b, v: a.gained(v.point) and v.point < v.subject,
    "keeps a back checker on {point}": lambda a, b, v: a.mine[v.point] > b.mine[v.point],
    "has it on {point}": lambda a, b, v: a.mine[v.point] > b.mine[v.point],
    "From there it is easier to get out: {rolls} would run a back checker, against {m}.": (
        lambda a, b, v: v.rolls == a.running(18) > b.running(18) == v.m
    ),
    "A second checker on {point} would give you a strong anchor.": lambda a, b, v: (
        v.subject in a.blots and a.beyond(v.subject + 1)
    ),
    "gets past their last checker, so nothing can be hit any more": lambda a, b, v: (
        a.position.is_race
    ),
    "To jump a prime, a checker must first reach its edge.": lambda a, b, v: (
        len(a.other.row) >= 4 and 25 - v.subject == a.other.row.start - 1
    ),
    "keeps contact": lambda a, b, v: not a.position.is_race,
    "breaks contact": lambda a, b, v: a.position.is_race,
    "stays back on {point}": lambda a, b, v: max(a.checkers) == v.point,
    "leaves it": lambda a, b, v: not a.mine[v.subject],
    "You trail the race by {n} pips, so wait for a chance to hit.": lambda a, b, v: (
        -a.lead == v.n > 1
    ),
    # Spare checkers
    "brings a builder to {point}, for {n} checkers in or near your home board": lambda a, b, v: (
        a.gained(v.point)
    ),
    "They have no anchor, so you want more checkers for the attack.": lambda a, b, v: (
        not a.other.points & set(BACK)
    ),
    "Spares on different points give you more rolls to make it next turn.": lambda a, b, v: (
        a.making([v.subject]) > b.making([v.subject])
    ),
    "starts {point}": lambda a, b, v: v.point in a.blots and not a.before.mine[v.point],
    "starts {point} instead": lambda a, b, v: v.point in a.blots and not a.mine[v.subject],
    "If they miss it, {rolls} would cover it with a spare.": lambda a, b, v: (
        a.making([v.subject]) == v.rolls and a.shots([v.subject])
    ),
    "No roll can hit it on {point}, and one more checker makes the point.": lambda a, b, v: (
        not a.shots([v.subject])
    ),
    "unloads the stack on {point}": lambda a, b, v: 5 <= a.before.mine[v.point] > a.mine[v.point],
    "leaves {n} there": lambda a, b, v: a.mine[v.subject] == v.n > b.mine[v.subject],
    "spreads your checkers out": lambda a, b, v: any(
        a.mine[p] < b.mine[p] >= 4 for p in range(1, 25)
    ),
    "piles {n} on {point}": lambda a, b, v: a.mine[v.point] == v.n and a.gained(v.point),
    "keeps more of your checkers in play": lambda a, b, v: any(
        a.beyond(point) > b.beyond(point) for point in (2, 3, 4)
    ),
    "buries one on {point}": lambda a, b, v: v.point <= 3 and a.gained(v.point),
    "keeps a spare on {point}": lambda a, b, v: min(a.mine[v.point], a.before.mine[v.point]) > 2,
    "leaves only two there": lambda a, b, v: a.mine[v.subject] == 2,
    # Risk
    "They hold {n} home points, so a hit could keep you on the bar.": lambda a, b, v: (
        b.other.home == v.n
    ),
    "You lead the race by {n} pips, so you have more to lose from a hit.": lambda a, b, v: (
        a.lead == v.n
    ),
    "You are well ahead, and being hit is the main way to lose.": lambda a, b, v: (
        a.chances.win > 0.8 and not a.beyond(18)
    ),
    "Being hit is now the main way to lose.": lambda a, b, v: not a.beyond(7),
    "A hit on {point} would cost you {n} pips.": lambda a, b, v: (
        b.shots([v.point]) and v.point + v.n == 25
    ),
    "leaves its blot on {point}": lambda a, b, v: a.shots([v.point]),
    "leaves one on {point}": lambda a, b, v: a.shots([v.point]),
    "A hit would cost you {n} pips instead of {m}.": lambda a, b, v: (
        v.subject + v.n == 25 and 25 - v.m in b.blots and v.n < v.m
    ),
    "You can be bold: they have a blot at home that you might hit back.": lambda a, b, v: (
        a.other.blots & set(HOME)
    ),
    "You can be bold: you hold {n} home points to their {m}.": lambda a, b, v: (
        v.n == a.home > a.other.home == v.m
    ),
    "You can be bold: your anchor gives you a safe place to enter.": lambda a, b, v: (
        max(a.points) >= 19
    ),
    "You can be bold: {n} pips behind, you lose little.": lambda a, b, v: a.lead == -v.n,
    "duplicates their {die}s": lambda a, b, v: _direct(a, v.die) and not _direct(b, v.die),
    "lets them hit with {die}s": lambda a, b, v: _direct(a, v.die) and not _direct(b, v.die),
    "The same number hits both your blots, so they have fewer good rolls.": lambda a, b, v: any(
        len(_direct(a, die)) == 2 for die in HOME
    ),
    "They need a {die} to enter as well as to hit.": lambda a, b, v: (
        a.theirs[0] and a.mine[v.die] == 0 and _direct(a, v.die)
    ),
    "They need a {die} to cover their own blot as well as to hit.": lambda a, b, v: any(
        blot + v.die in a.other.checkers for blot in a.other.blots if blot <= 7
    ),
    "They need a {die} to make an anchor as well as to hit.": lambda a, b, v: any(
        blot + v.die in a.other.checkers for blot in a.other.blots if blot >= 18
    ),
    "clears {point}, the furthest back": lambda a, b, v: (
        max(a.checkers) < v.point == max(a.before.checkers)
    ),
    "leaves just two checkers on {point}": lambda a, b, v: a.mine[v.point] == 2,
    "Your rearmost point must be cleared next, and two leave most easily.": lambda a, b, v: (
        max(a.checkers) == v.subject
    ),
    # The race
    "keeps a checker on {point}": lambda a, b, v: a.mine[v.point] and a.before.mine[v.point],
    "fills the gap on {point}": lambda a, b, v: a.mine[v.point] and not a.before.mine[v.point],
    "adds a checker to {point}": lambda a, b, v: a.gained(v.point),
    "leaves it empty": lambda a, b, v: not a.mine[v.subject],
    "With a gap there, a roll of that number bears nothing off.": lambda a, b, v: (
        max(b.checkers) > v.subject
    ),
    "In a race, take a checker off whenever you can.": lambda a, b, v: a.position.is_race,
    "wins a gammon {chance} of the time": lambda a, b, v: v.chance == a.chances.win_gammon,
    "only {chance}": lambda a, b, v: v.chance == a.chances.win_gammon < b.chances.win_gammon,
    "loses a gammon {chance} of the time": lambda a, b, v: v.chance == a.chances.lose_gammon,
    "loses one {chance} of the time": lambda a, b, v: (
        v.chance == a.chances.lose_gammon > b.chances.lose_gammon
    ),
}

# Rules of the game and general advice, which assert nothing about the position.
MAXIMS = {
    "Together they stay safe while you wait for a shot.",
    "Checkers spread evenly over your home points bear off fastest.",
    "They must tidy up at once or risk being hit.",
    "The longer the wall, the harder it is for their back checkers to jump.",
    "Each home point makes it harder for them to come back in after a hit.",
    "On {point} your checkers are safe, and aim at the points that you want next.",
    "Two checkers together cannot be hit.",
    "The higher home points block best and keep your checkers in play.",
    "On this anchor your back checkers are safe, and well placed to get home.",
    "The further forward your anchor, the harder it is to wall you in.",
    "Lone checkers there could be attacked.",
    "Apart, they have more ways to make a better anchor or to run.",
    "Moving it saves you from breaking up your other points.",
    "A checker that is out can no longer be walled in.",
    "That would put you on the bar against a stronger board.",
    "A point that you have started is worth finishing at once.",
    "The more checkers near home, the more rolls make a good point.",
    "Two checkers hold a point; the rest do more good elsewhere.",
    "A checker that deep can never help to make a higher point.",
    "You need spares on the high points to play your next rolls safely.",
    "A spare lets you play a later roll without giving up the point.",
    "You need those points to hold a checker that you hit.",
    "With several blots about, one hit often leads to another.",
    "If you hit them soon, they could hit a blot there as they enter.",
    "It pays to look one roll ahead while you can still be hit.",
    "The last point is the hardest to clear safely, so do it when you can.",
    "With one checker off, you cannot lose a gammon.",
    "The sooner you finish, the more often you win a gammon.",
    "The more you have off, the better your chances even if you are hit.",
    "You cannot bear off until all your checkers are home.",
    "To save the gammon, get everything home as fast as you can.",
    "Pips spent deep in your home board are mostly wasted.",
    "A gammon counts double, which is worth some risk.",
    "A gammon costs double, so it is worth a few wins to avoid it.",
}
