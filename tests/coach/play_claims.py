"""What each phrase about a play asserts.

`a` is the play spoken of and `b` the other, both as `Played`. `v` has the phrase's values, and
`v.subject` the point named by the claim that the phrase follows, and `v.marked` the first point
that the finding lights up.
"""

HOME = range(1, 7)
BACK = range(18, 25)
YOU, THEY = 0, 1


def _crossovers(a):
    return sum(s.source > 6 and (s.source - 1) // 6 != (s.target - 1) // 6 for s in a.steps)


def _entering_misses(a):
    return 36 - sum(x not in a.points or y not in a.points for x in HOME for y in HOME)


def _direct(a, die):
    return {blot for blot in a.blots if blot <= 18 and blot - die in a.their_checkers}


def _breaks_home(a):
    return a.rolls(lambda play: sum(n > 1 for n in play.result.opponent[1:7]) < a.home, all)


def _pointing(a, point):
    return a.other.making([25 - point])


def _forcing(a):
    return a.named(a.is_exposed_by, all)


def _matters(a, side):
    """Whether this side's gammon would count."""
    return a.away is None or a.away[side] > a.cube


def _may_matter(a, side):
    """The same at the cube's present value: even after the Crawford game it may be left there."""
    return a.away is None or a.away[side] > a.present_cube


def _gains(a, side):
    """Against a leader who needs one point, a gammon that leaves an even number saves no game."""
    return _matters(a, side) and not (a.away[1 - side] == a.cube == 1 and a.away[side] % 2)


def _decides(a, side):
    return a.cube < a.away[side] <= 2 * a.cube


def _spread(a):
    return len({checker for checker in a.checkers if 8 < checker < 25})


def _sixes(a):
    return [checker for checker in a.checkers if checker > 18 and a.theirs[checker - 6] < 2]


def _row_with(a, point):
    held = "".join(".x"[p in a.points | {point}] for p in range(min(a.their_checkers) + 1, 13))
    return max(map(len, held.split(".")))


def _is_free(a, point):
    """With five home points, the outside ones may go to make the sixth."""
    return a.mine[point] not in (0, 2) or (a.mine[point] and a.home >= 5 and 6 < point < 13)


def _home_blots(a, v):
    return len(a.blots & set(HOME))


# Claims that state a number, and how to count it. A phrase without `n` or `rolls` says "none".
COUNTS = {
    "leaves {n} shot in 36": lambda a, v: a.shots(range(1, 19 if v.back_aside else 25)),
    "leaves no shot": lambda a, v: a.shots(range(1, 19 if v.back_aside else 25)),
    "leaves {n} blot in range": lambda a, v: sum(a.shots([blot]) > 0 for blot in a.blots),
    "leaves {n} blot in your home board": _home_blots,
    "leaves no blot in your home board": _home_blots,
    "gives them {rolls} to run out of your home board": lambda a, v: a.other.running(),
    "gives them no roll to run out of your home board": lambda a, v: a.other.running(),
    "leaves {rolls} that would force a blot next turn": lambda a, v: a.forced_blots(),
    "leaves no roll that would force a blot next turn": lambda a, v: a.forced_blots(),
    "leaves {rolls} that would break your home board next turn": lambda a, v: _breaks_home(a),
    "leaves no roll that would break your home board next turn": lambda a, v: _breaks_home(a),
    "lets you cover {point} cleanly with {rolls}": lambda a, v: (
        a.making([v.point]) if v.point in a.blots else None
    ),
    "lets you make {point} cleanly with {rolls}": lambda a, v: a.making([v.point]),
    "lets you bear off a checker next turn with {rolls}": lambda a, v: a.bearing_off(1),
    "lets you bear off two checkers next turn with {rolls}": lambda a, v: a.bearing_off(2),
    "lets you finish next turn with {rolls}": lambda a, v: a.rolls(lambda p: p.result.is_over),
    "aims {n} builders at {point}": lambda a, v: sum(_is_free(a, v.point + die) for die in HOME),
    "makes {point}, for a prime of {n} points in a row": lambda a, v: len(a.row),
    "hits {n} checkers": lambda a, v: a.theirs[0] - a.before.theirs[0],
    "bears off {n} checker": lambda a, v: sum(step.target == 0 for step in a.steps),
    "makes {n} crossover": lambda a, v: _crossovers(a),
    "leaves {n} pip to bring everything home": lambda a, v: sum(max(c - 6, 0) for c in a.checkers),
    "hits on {point} and makes it, for a prime of {n} points in a row": lambda a, v: len(a.row),
    "aims {rolls} at what they have loose in the outfield": lambda a, v: a.hitting(range(7, 19)),
    "leaves {n} shots on purpose": lambda a, v: a.shots(range(1, 19)),
    "pays now, leaving {n} shot in 36 to get away from {point}": lambda a, v: a.shots(),
    "gets {n} of your checkers home": lambda a, v: 15 - a.beyond(7),
}

# Contrasts that give the other play's figure for the same count.
SAME_COUNT = {
    "leaves {n}",
    "gives them {n}",
    "with only {n}",
    "with none",
    "aims only {n}",
    "aims none",
    "aims no spare there",
    "has only {n}",
    "bears off only {n}",
    "bears off none",
    "makes only {n}",
    "makes none",
}
NEGATION = "does not"
WRAPPERS = {"{claim}, not counting hits in their home board", "hits, but {contrast}"}

FACTS = {
    # Hitting
    "It takes away half their roll, and fights for a point where they could "
    "otherwise anchor.": lambda a, b, v: b.other.making([25 - v.subject], spares_only=False),
    "hits on {point}": lambda a, b, v: v.point in a.hits and v.point not in b.hits,
    "A second checker sent back is much harder for them to get home.": lambda a, b, v: (
        a.theirs[0] > 1
    ),
    "With {n} on the bar they can do nothing else, and you may close them out.": lambda a, b, v: (
        a.theirs[0] == v.n > 1
    ),
    "With {n} on the bar they lose ground, and need their whole roll to enter.": lambda a, b, v: (
        a.theirs[0] == v.n > 1
    ),
    "That makes {n} on the bar, and keeps them from an anchor there.": lambda a, b, v: (
        a.theirs[0] == v.n > 1
    ),
    "You gain a point for good, and they lose half their roll on the bar.": lambda a, b, v: (
        v.subject in a.made and a.theirs[0]
    ),
    "With the point made, they cannot hit back there.": lambda a, b, v: v.subject in a.points,
    "This is the shot that you waited for, and {n} home points are ready to hold "
    "the checker.": lambda a, b, v: a.home == v.n >= 3,
    "That costs them {n} pips, and takes away a good point that they "
    "had started.": lambda a, b, v: v.n == v.subject and 25 - v.n in (4, 5, 7),
    "That costs them {n} pips, and they must enter against {points} home points.": lambda a, b, v: (
        (v.n, v.points) == (v.subject, a.home)
    ),
    "That costs them {n} pips and half their next roll.": lambda a, b, v: (
        a.their_pips - a.before.their_pips == v.n == v.subject and a.theirs[0] == 1
    ),
    "It is a tempo hit: they must spend half their roll entering, instead of "
    "attacking your blots.": lambda a, b, v: a.theirs[0] == 1 and b.shots(),
    "It is a tempo hit: they must spend half their roll entering, instead of improving "
    "their position.": lambda a, b, v: a.theirs[0] == 1,
    "It takes away half their roll, and starts a point that you want.": lambda a, b, v: (
        a.theirs[0] == 1 and v.subject in a.blots
    ),
    "Attack their last back checker before it runs to safety.": lambda a, b, v: (
        a.before.other.beyond(18) == 1 and b.other.running(18) + b.other.running()
    ),
    "Knock them off the edge of your prime before they jump it.": lambda a, b, v: (
        len(a.row) >= 4 and a.row.start == v.subject + 1
    ),
    "Against {points} home points, {n} of their 36 rolls fail to enter.": lambda a, b, v: (
        a.home == v.points and v.n == _entering_misses(a) == a.other.rolls(lambda p: not p.steps)
    ),
    "hits on {point} and makes the point": lambda a, b, v: v.point in a.made & set(a.hits),
    "They cannot jump your prime, so fight for the points behind it.": lambda a, b, v: (
        len(a.row) >= 6 and v.subject < a.row.start
    ),
    "They are nearly home, so this hit is your chance to turn the game.": lambda a, b, v: (
        a.before.other.beyond(9) <= 2
    ),
    "That was their last checker back, and now it must come round again.": lambda a, b, v: (
        sum(checker <= v.subject for checker in a.before.their_checkers) == 1
    ),
    "That costs them {n} pips, and gets a checker out of their strong board.": lambda a, b, v: (
        v.n == v.subject and a.beyond(19) < a.before.beyond(19) and a.other.home >= 4
    ),
    "Switching points takes away half their roll, and leaves no blot there.": lambda a, b, v: (
        a.before.points & set(HOME) - a.points and v.subject in a.made
    ),
    "It takes away half their roll and moves on, so that they cannot hit "
    "back at home.": lambda a, b, v: not (a.mine[v.subject] or a.shots(HOME)),
    "This hit wins you many more gammons.": lambda a, b, v: (
        a.chances.win_gammon > b.chances.win_gammon + 0.04 and _may_matter(a, YOU)
    ),
    "A shot is hard to avoid, so leave it with a hit that takes away "
    "half their roll.": lambda a, b, v: b.shots() and a.theirs[0] == 1,
    "hits on {point} instead": lambda a, b, v: v.point in a.hits and v.subject not in a.hits,
    "hits only {n}": lambda a, b, v: len(a.hits) == v.n < len(b.hits),
    "Hit the checker that is nearest to getting away.": lambda a, b, v: v.subject > min(b.hits),
    "With {n} home points to their {m}, attack: they have far more to "
    "fear from hits.": lambda a, b, v: v.n == a.home > a.other.home == v.m,
    "You were losing the race, so hitting their last checker is your "
    "best chance.": lambda a, b, v: a.before.lead < 0 and a.before.other.beyond(7) == 1,
    "does not hit": lambda a, b, v: not a.hits,
    "This hit costs them {n} pips, the other only {m}.": lambda a, b, v: (
        v.n == v.subject > v.m and v.m in b.hits
    ),
    "Your board is closed: they cannot enter, or move at all.": lambda a, b, v: (
        a.other.rolls(lambda play: play.steps) == 0
    ),
    "Fight first for the higher point: both sides want it more.": lambda a, b, v: (
        v.subject > min(b.hits)
    ),
    # Points
    "A board without gaps is safer to bear off from.": lambda a, b, v: not a.beyond(7),
    "gives up {lost} to make {point}": lambda a, b, v: (
        v.lost in b.points - a.points and v.point in a.made
    ),
    "closes your board": lambda a, b, v: a.before.home < a.home == 6,
    "keeps your board closed": lambda a, b, v: a.before.home == a.home == 6,
    "leaves {point} open": lambda a, b, v: v.point not in a.points,
    "gives it up for {point}": lambda a, b, v: v.subject not in a.points and v.point in a.made,
    "does not make it": lambda a, b, v: v.subject not in a.points,
    "hits on {point} and makes it, for a prime of {n} points in a row": lambda a, b, v: (
        v.point in a.made & set(a.hits) & set(a.row)
    ),
    "keeps {point} in your prime": lambda a, b, v: (
        v.point in a.before.points and v.point in a.row and len(a.row) >= 4
    ),
    "That point helps to block their back checkers, and is hard to make again.": lambda a, b, v: (
        min(a.their_checkers) < v.subject
    ),
    "That point stands in the way of their back checkers.": lambda a, b, v: (
        min(a.their_checkers) < min(v.subject, 8)
    ),
    "That point blocks the 6s of their back checkers.": lambda a, b, v: (
        v.subject > 6 and a.theirs[v.subject - 6]
    ),
    "That point blocks their back checkers, and makes every later hit "
    "more dangerous.": lambda a, b, v: min(a.their_checkers) < v.subject <= 6,
    "That point guards the outfield, and your back checkers can land on it.": lambda a, b, v: (
        a.beyond(18) and 7 <= v.subject < 18
    ),
    "Every home point helps to keep them on the bar.": lambda a, b, v: (
        a.theirs[0] and v.subject in HOME
    ),
    "The checkers behind it need a safe place to land on their way home.": lambda a, b, v: a.beyond(
        v.subject + 1
    ),
    "A stronger home board makes every later hit more dangerous.": lambda a, b, v: v.marked in HOME,
    "makes {point}": lambda a, b, v: v.point in a.made,
    "The point is deep, but the play is safe and gives up no other.": lambda a, b, v: (
        v.subject <= 2 and a.before.points <= a.points and not a.shots(range(1, 19))
    ),
    "Two loose checkers become a safe point.": lambda a, b, v: (
        v.marked in a.made and a.before.blots - a.blots
    ),
    "That point blocks their back checkers, and is a safe place to land.": lambda a, b, v: (
        any(a.theirs[v.subject - die] for die in HOME if die < v.subject)
        and a.beyond(v.subject + 1)
    ),
    "That gives you a prime of {n} points in a row.": lambda a, b, v: (
        len(a.row) == v.n and v.subject in a.row
    ),
    "covers your blot on {point}": lambda a, b, v: v.point in a.before.blots & a.points,
    "keeps {point}": lambda a, b, v: v.point in a.before.points & a.points,
    "makes {point}, for a prime of {n} points in a row": lambda a, b, v: (
        v.point in a.made and v.point in a.row
    ),
    "makes {point} instead": lambda a, b, v: v.point in a.made and v.subject not in a.points,
    "leaves a lone checker there": lambda a, b, v: v.subject in a.blots,
    "gives it up": lambda a, b, v: v.subject in a.before.points - a.points,
    "When a point must go, give up the highest and keep the rest side by side.": lambda a, b, v: (
        max(p for p in a.before.points - a.points if p <= 7) > v.subject
    ),
    "No roll can jump six points in a row.": lambda a, b, v: len(a.row) >= 6,
    "Points side by side make the best wall against a back checker.": lambda a, b, v: (
        {v.subject - 1, v.subject + 1} & a.points
    ),
    # Back checkers
    "stops on {point}": lambda a, b, v: a.gained(v.point) and v.point in a.blots,
    "Staying back would invite an attack.": lambda a, b, v: b.shots(BACK),
    "Further up, a 6 gets you out; otherwise your 6s are blocked.": lambda a, b, v: (
        _sixes(a) and not _sixes(b)
    ),
    "Each further anchor makes it harder for them to come home without a shot.": lambda a, b, v: (
        len(a.points & set(BACK)) > 1
    ),
    "On an advanced anchor you cannot be attacked, and are hard to wall in.": lambda a, b, v: (
        18 <= v.subject <= 22
    ),
    "With an anchor you cannot be closed out, however their attack goes.": lambda a, b, v: (
        v.subject >= 19
    ),
    "splits your back checkers to {point}": lambda a, b, v: (
        v.point in a.blots and a.gained(v.point) and len(a.blots & set(BACK)) > 1
    ),
    "leaves them together": lambda a, b, v: (a.points - b.points) & set(BACK),
    "Your back checkers must get moving before your prime has to break.": lambda a, b, v: (
        len(a.row) >= 4
    ),
    "runs one instead": lambda a, b, v: a.beyond(18) < a.before.beyond(18),
    "Go for a better anchor or a way out now, while they are on the bar.": lambda a, b, v: a.theirs[
        0
    ],
    "Get moving while they are on the bar.": lambda a, b, v: a.theirs[0],
    "Get them moving before they are walled in: go for an anchor or a way out.": lambda a, b, v: (
        len(a.other.row) >= 3
    ),
    "Go for an advanced anchor now, before they have the checkers to attack.": lambda a, b, v: (
        15 - a.other.beyond(12) < 10
    ),
    "stays off {point}": lambda a, b, v: not (a.mine[v.point] or a.before.mine[v.point]),
    "gets off {point}": lambda a, b, v: (
        (a.before.mine[v.point] or v.point in a.hits) and not a.mine[v.point]
    ),
    "puts a lone checker there": lambda a, b, v: v.subject in a.blots and a.gained(v.subject),
    "They want that point, and their spares could hit you and make it "
    "with {rolls}.": lambda a, b, v: _pointing(b, v.subject) == v.rolls,
    "They would gladly hit you there.": lambda a, b, v: b.shots([v.subject]),
    "Left there, it could be hit straight back.": lambda a, b, v: (
        v.subject in b.hits and b.shots([v.subject])
    ),
    "Their builders aim at that point, and would attack you there.": lambda a, b, v: b.shots(
        [v.subject]
    ),
    "runs from your anchor on {point}": lambda a, b, v: v.point in a.before.points - a.points,
    "holds on to it": lambda a, b, v: v.subject in a.points,
    "They are bearing off, so bring round what you can spare.": lambda a, b, v: a.other.mine[0],
    "One checker can wait for a shot, while the other starts for home.": lambda a, b, v: (
        a.beyond(18) and a.other.mine[0]
    ),
    "You must leave some time, and waiting will not make it easier.": lambda a, b, v: (
        a.before.points & set(BACK) - a.points
    ),
    "You must leave some time, and now their board is too weak to punish it.": lambda a, b, v: (
        a.other.home <= 2 or a.other.blots & set(HOME)
    ),
    "stays back": lambda a, b, v: a.beyond(18) > b.beyond(18),
    "Left alone there, it could be attacked or trapped.": lambda a, b, v: b.beyond(18) == 1,
    "Take the chance to reach safety, before you are attacked or trapped.": lambda a, b, v: (
        not (a.shots([v.marked]) and a.shots([v.subject or v.marked]))
    ),
    "After this roll you lead the race by {n} pips, so head for home.": lambda a, b, v: (
        a.lead == v.n > 1
    ),
    "Start for home now, to save the gammon.": lambda a, b, v: (
        a.chances.lose_gammon < b.chances.lose_gammon
    ),
    "leaves it on {point}": lambda a, b, v: (
        a.before.mine[v.point] >= a.mine[v.point] > b.mine[v.point]
    ),
    "puts it on {point}": lambda a, b, v: a.gained(v.point),
    "On your anchor it cannot be attacked or left behind.": lambda a, b, v: (
        v.subject in a.before.points & a.points
    ),
    "You are fighting for an advanced anchor, and one more checker makes it.": lambda a, b, v: (
        v.subject in a.blots and v.subject <= 22 and a.beyond(v.subject + 1)
    ),
    "Even after this roll you trail by {n} pips, so keep your chance of a shot.": lambda a, b, v: (
        -a.lead == v.n > 1
    ),
    "You are behind in the race, so there is no hurry to run.": lambda a, b, v: a.lead < 0,
    "With your board so strong, you want the chance to hit another checker.": lambda a, b, v: (
        a.home >= 5 and any(25 - blot < v.subject for blot in a.other.blots)
    ),
    "keeps more of the outfield covered": lambda a, b, v: _spread(a) > _spread(b),
    "covers less": lambda a, b, v: _spread(a) < _spread(b),
    "makes an anchor on {point}": lambda a, b, v: v.point in a.made and v.point in BACK,
    "keeps your anchor on {point}": lambda a, b, v: v.point in a.before.points & a.points,
    "keeps your back checkers together on {point}": lambda a, b, v: v.point in a.points - a.made,
    "splits them": lambda a, b, v: v.subject in a.blots and len(a.blots & set(BACK)) > 1,
    "runs a back checker to {point}": lambda a, b, v: (
        a.beyond(18) == a.before.beyond(18) - 1 and v.point in [step.target for step in a.steps]
    ),
    "runs your last back checker to {point}": lambda a, b, v: (
        (a.before.beyond(18), a.beyond(18)) == (1, 0) and a.mine[v.point]
    ),
    "runs {n} back checkers": lambda a, b, v: a.before.beyond(18) - a.beyond(18) == v.n,
    "keeps {n} checkers back": lambda a, b, v: a.beyond(18) == v.n > b.beyond(18),
    "You are unlikely to win a race, so keep your chance of a shot.": lambda a, b, v: (
        b.position.is_race and b.chances.win < 0.25
    ),
    "The further forward an anchor is, the harder it is to wall in.": lambda a, b, v: any(
        v.subject < point for point in a.before.points
    ),
    "Moving a checker that your anchor does not need keeps the rest of your "
    "position whole.": lambda a, b, v: a.before.points & a.points & set(BACK),
    "runs a back checker and makes {point}": lambda a, b, v: (
        a.beyond(18) == a.before.beyond(18) - 1 and v.point in a.made
    ),
    "leaves {n} checker behind": lambda a, b, v: a.beyond(18) == v.n > b.beyond(18),
    "Get out while you can: they have {n} points in a row.": lambda a, b, v: (
        len(a.other.row) == v.n
    ),
    "brings a back checker up to {point}": lambda a, b, v: a.gained(v.point),
    "keeps a back checker on {point}": lambda a, b, v: a.mine[v.point] and a.before.mine[v.point],
    "Further up it is easier to get out: {rolls} would run a back checker, "
    "against {m}.": lambda a, b, v: v.rolls == a.running(18) > b.running(18) == v.m,
    "gets past their last checker, so nothing can be hit any more": lambda a, b, v: (
        a.position.is_race
    ),
    "To jump a prime, a checker must first reach its edge.": lambda a, b, v: (
        len(a.other.row) >= 3 and 25 - v.subject == a.other.row.start - 1
    ),
    "keeps contact": lambda a, b, v: not a.position.is_race,
    "breaks contact": lambda a, b, v: a.position.is_race,
    "Staying in contact would risk more than it could gain.": lambda a, b, v: (
        not b.position.is_race
    ),
    "You are the favourite in the race: their checkers will waste more pips.": lambda a, b, v: (
        a.chances.win > 0.5 and a.lead <= 1
    ),
    "keeps contact from {point}": lambda a, b, v: (
        max(a.checkers) == v.point and not a.position.is_race
    ),
    "moves on": lambda a, b, v: max(a.checkers) < v.subject,
    # Spare checkers
    "Cover it next turn, and you have a prime of {n} points in a row.": lambda a, b, v: (
        _row_with(a, v.subject) == v.n > len(a.row)
    ),
    "Both plays leave a shot, so put the blot where it does the most good.": lambda a, b, v: (
        a.shots() and b.shots()
    ),
    "spreads your spares over more of the higher home points": lambda a, b, v: (
        sum(n > 2 for n in a.mine[3:7]) > sum(n > 2 for n in b.mine[3:7])
    ),
    "brings another builder to {point}": lambda a, b, v: (
        a.gained(v.point) and a.beyond(12) < b.beyond(12)
    ),
    "You want to attack their checker there next turn.": lambda a, b, v: a.theirs[v.subject] == 1,
    "Nothing can hit it now: build your board in order, before your shot comes.": lambda a, b, v: (
        not a.shots([v.subject])
    ),
    "Nothing can hit it now, and one more checker makes the point.": lambda a, b, v: (
        not a.shots([v.subject])
    ),
    "It is the quickest way to a point that you need, and worth the risk.": lambda a, b, v: (
        a.shots([v.subject]) and a.making([v.subject])
    ),
    "keeps your checkers in play": lambda a, b, v: any(
        a.beyond(p) > b.beyond(p) for p in (2, 3, 4)
    ),
    "puts one deep on {point}": lambda a, b, v: (
        v.point <= 3 and a.mine[v.point] - a.before.mine[v.point] == v.n > 0
    ),
    "They have no anchor, so you want more checkers for the attack.": lambda a, b, v: (
        not a.other.points & set(BACK)
    ),
    "Spares on different points give you more rolls to make it next turn.": lambda a, b, v: (
        a.making([v.subject]) > b.making([v.subject])
    ),
    "starts {point}": lambda a, b, v: v.point in a.blots and not a.before.mine[v.point],
    "You want {wanted} next, and more builders mean more rolls that make it.": lambda a, b, v: (
        v.wanted not in a.points and a.theirs[v.wanted] < 2
    ),
    "starts {point} instead": lambda a, b, v: v.point in a.blots and not a.mine[v.subject],
    "unloads the stack on {point}": lambda a, b, v: 5 <= a.before.mine[v.point] > a.mine[v.point],
    "leaves {n} there": lambda a, b, v: a.mine[v.subject] == v.n > b.mine[v.subject],
    "spreads your checkers out": lambda a, b, v: any(
        a.mine[p] < b.mine[p] >= 2 for p in range(1, 25)
    ),
    "piles {n} on {point}": lambda a, b, v: a.mine[v.point] == v.n and a.gained(v.point),
    "keeps a spare on {point}": lambda a, b, v: min(a.mine[v.point], a.before.mine[v.point]) > 2,
    "leaves only two there": lambda a, b, v: a.mine[v.subject] == 2,
    # Risk
    "Another checker sent back would lose more gammons.": lambda a, b, v: (
        b.chances.lose_gammon > a.chances.lose_gammon and _may_matter(a, THEY)
    ),
    "leaves no blot on {point}": lambda a, b, v: v.point not in a.blots,
    "tidies up your blot on {point}": lambda a, b, v: v.point in a.before.blots - a.blots,
    "leaves a blot there that {rolls} would hit": lambda a, b, v: (
        a.shots([v.subject]) == v.rolls > 0
    ),
    "You are winning, and being hit is the main way to lose.": lambda a, b, v: (
        a.chances.win > 0.75 and not a.beyond(18)
    ),
    "Pay later: you have a safe play now, and may roll better next turn.": lambda a, b, v: (
        not a.shots() and b.shots()
    ),
    "Against their {n} home points, a hit would hurt badly.": lambda a, b, v: (
        b.other.home == v.n >= 3
    ),
    "You lead the race, so you have more to lose from a hit.": lambda a, b, v: a.before.lead > 0,
    "They have the stronger board, so this is no time to be hit.": lambda a, b, v: (
        b.other.home > b.home
    ),
    "You can be bold: so far behind in the race, you have little to lose.": lambda a, b, v: (
        a.lead <= -20
    ),
    "In a back game a hit costs little: it buys time and saves your board.": lambda a, b, v: any(
        len(each.points & set(BACK)) > 1 for each in (a, a.before)
    ),
    "clears {point}": lambda a, b, v: v.point in a.before.points and not a.mine[v.point],
    "Points in front of their anchor must go some time, so leave when you can.": lambda a, b, v: (
        any(25 - point < v.subject for point in a.other.points if point in BACK)
    ),
    "Your rearmost point has to go some time, even at the cost of {n} shots.": lambda a, b, v: (
        max(a.before.checkers) == v.subject and a.shots() == v.n
    ),
    "The rearmost point is the hardest to clear safely, so do it when you can.": lambda a, b, v: (
        max(a.before.checkers) == v.subject
    ),
    "has nothing left behind {point}": lambda a, b, v: max(a.checkers) == v.point,
    "has still to clear {point}": lambda a, b, v: v.point in a.points and v.point > v.subject,
    "pays now, leaving {n} shot in 36 to get away from {point}": lambda a, b, v: (
        max(a.before.checkers) == v.point and v.point not in a.points
    ),
    "is safe for now, but has still to leave it": lambda a, b, v: (
        not a.shots() and v.subject in a.points
    ),
    "Waiting would break up your own home board.": lambda a, b, v: b.home < a.home,
    "Now is the time: they have a blot at home, which you might hit back.": lambda a, b, v: (
        a.other.blots & set(HOME)
    ),
    "Now is the time: their board is still weak, and waiting uses up "
    "your spares.": lambda a, b, v: a.other.home <= 3,
    "Waiting uses up your safe moves: next turn {rolls} would force a "
    "blot anyway.": lambda a, b, v: b.forced_blots() == v.rolls,
    "After the other play, the trouble is {rolls}.": lambda a, b, v: (
        v.rolls == _forcing(b) - _forcing(a)
    ),
    "A hit on {point} would cost you {n} pips and half a roll.": lambda a, b, v: (
        b.shots([v.point]) and v.point + v.n == 25
    ),
    "leaves its blot on {point}": lambda a, b, v: a.shots([v.point]),
    "leaves one on {point}": lambda a, b, v: a.shots([v.point]),
    "leaves one on {point} that {rolls} would hit": lambda a, b, v: (
        a.shots([v.point]) == v.rolls > 0
    ),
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
    "leaves just two checkers on {point}": lambda a, b, v: a.mine[v.point] == 2,
    "Your rearmost point must be cleared next, and two leave most easily.": lambda a, b, v: (
        max(a.checkers) == v.subject
    ),
    # The race
    "They already have {n} off, so the race is not over, and speed counts.": lambda a, b, v: (
        a.other.mine[0] == v.n
    ),
    "fills the gap on {point}": lambda a, b, v: a.mine[v.point] and not a.before.mine[v.point],
    "leaves it empty": lambda a, b, v: not a.mine[v.subject],
    "It gets past their last checker too, so nothing can be hit any more.": lambda a, b, v: (
        a.position.is_race and not a.before.position.is_race
    ),
    "With a gap there, a roll of that number bears nothing off.": lambda a, b, v: (
        max(b.checkers) > v.subject
    ),
    "wins a gammon {chance} of the time": lambda a, b, v: v.chance == a.chances.win_gammon,
    "loses a gammon {chance} of the time": lambda a, b, v: v.chance == a.chances.lose_gammon,
    "loses one {chance} of the time": lambda a, b, v: (
        v.chance == a.chances.lose_gammon > b.chances.lose_gammon
    ),
    "With nothing to fear, take a checker off whenever you can: it wastes least.": lambda a, b, v: (
        a.position.is_race
    ),
    "runs out of their home board": lambda a, b, v: sum(a.mine[19:25]) < sum(a.before.mine[19:]),
    "leaves {n} in it": lambda a, b, v: sum(a.mine[19:25]) == v.n,
    "plays from the higher points": lambda a, b, v: a.mine[1] < b.mine[1],
    # The engine's figures, and the score
    "wins {chance} of games": lambda a, b, v: v.chance == a.chances.win,
    "wins {chance}": lambda a, b, v: v.chance == a.chances.win,
    "wins one {chance} of the time": lambda a, b, v: (
        v.chance == a.chances.win_gammon < b.chances.win_gammon
    ),
    "stands much better if they roll {rolls}": lambda a, b, v: all(
        a.reply(roll) < b.reply(roll) for roll in v.rolls
    ),
    "The extra gammons are worth the wins that they cost.": lambda a, b, v: (
        a.chances.win < b.chances.win and _matters(a, YOU)
    ),
    "Saving those gammons is worth the wins that it costs.": lambda a, b, v: (
        a.chances.win < b.chances.win and _matters(a, THEY)
    ),
    "At this score a gammon wins you the match, and losing one costs "
    "nothing extra.": lambda a, b, v: _decides(a, YOU) and not _matters(a, THEY),
    "At this score a gammon would lose you the match.": lambda a, b, v: _decides(a, THEY),
    "At this score your gammons count for more.": lambda a, b, v: a.away and _matters(a, YOU),
    "At this score losing a gammon costs more than usual.": lambda a, b, v: (
        a.away and _matters(a, THEY)
    ),
    "At this score winning a gammon gains you next to nothing extra.": lambda a, b, v: (
        a.away[YOU] <= 2 * a.cube + 1
    ),
    "At this score gammons do not matter, so play only to win.": lambda a, b, v: (
        not (_gains(a, YOU) or _gains(a, THEY))
    ),
    "At this score losing a gammon costs next to nothing extra.": lambda a, b, v: (
        a.away[THEY] <= 2 * a.cube + 1
    ),
}

# Rules of the game and general advice, which assert nothing about the position.
MAXIMS = {
    "Apart, your back checkers have more ways to make a better anchor or to run.",
    "A point that you have started is worth finishing at once.",
    "Two checkers hold a point; the rest do more good elsewhere.",
    "A checker that deep can never help to make a higher point.",
    "You need spares on the high points to play your next rolls safely.",
    "A spare lets you play a later roll without giving up the point.",
    "With several blots about, one hit often leads to another.",
    "If you hit them soon, they could hit a blot there as they enter.",
    "It pays to look one roll ahead while you can still be hit.",
    "With one checker off, you cannot lose a gammon.",
    "The sooner you finish, the more often you win a gammon.",
    "The more you have off, the better your chances even if you are hit.",
    "There you are safe from attack while you wait for a shot.",
    "There your back checkers are safe, and well placed to get home.",
    "The further back a point is, the harder it is to clear safely.",
    "This is timing: your board must last until you need it.",
    "Those few rolls make most of the difference.",
    "No one feature of the board explains it.",
    "Unless they tidy up at once, you may hit next turn.",
    "A long row of points is very hard for their back checkers to get past.",
    "You will need that point to hold a checker that you hit.",
    "There your checkers are safe, and aim at the points that you want next.",
    "You need a strong home board for when you hit a checker.",
    "Checkers spread evenly over your home points waste the fewest pips.",
    "Bring everything home first, and waste no pips inside your board.",
    "To save the gammon, get everything home quickly and waste no pips inside.",
    "A checker still there when they finish loses a backgammon.",
    "Get moving at the back, or you will soon have to break up the rest of your position.",
    "If it gets past, it can no longer be attacked or walled in.",
    "A spare back checker does more good further forward.",
    "If they run, you want as many rolls as you can to hit them again.",
    "Apart, they are harder for the last of their checkers to get past.",
    "Your spares are of more use on the higher points.",
    "From there they bear off safely, and your board stays closed for longer.",
    "The higher home points are the more valuable.",
    "Your wins come from hitting a shot, so do not leave too soon.",
    "Further up, it is better placed to get out.",
    "A checker on the lowest point wastes most of the die that bears it off.",
}

# Where the rival, `b`, loses most.
COSTS = {
    "wins fewer games": lambda a, b: b.chances.win < a.chances.win,
    "wins fewer gammons": lambda a, b: b.chances.win_gammon < a.chances.win_gammon,
    "loses more gammons": lambda a, b: b.chances.lose_gammon > a.chances.lose_gammon,
}
