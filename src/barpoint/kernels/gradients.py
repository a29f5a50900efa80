"""Backpropagation in floats. Like evaluation, it touches only the rows of active units."""

import numpy as np

from barpoint.kernels.board import BOARD
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.features import BIAS_ROW, ROWS, row_of
from barpoint.kernels.network import FIRST, SCOUT, SECOND, THIRD, possible_results, sigmoid
from barpoint.kernels.outlook import (
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OUTLOOK,
    USUAL_EFFICIENCY,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
)
from barpoint.kernels.selfplay import RIVALS
from barpoint.kernels.vectors import (
    Vector,
    add_product,
    bits,
    load,
    lowest_bit,
    store,
    total,
    where,
    zeros,
)

# Weights, and their gradients, with the first layers spread out as tables.
LAYERS = np.dtype(
    [
        ("table", np.float32, (ROWS, FIRST)),
        ("second", np.float32, (FIRST + 1, SECOND)),
        ("third", np.float32, (SECOND + 1, THIRD)),
        ("scout_table", np.float32, (ROWS, SCOUT)),
        ("scout_output", np.float32, (1, SCOUT)),
        ("output", np.float32, (THIRD + 1, OUTLOOK)),
    ]
)

# Indexed by layer. `units` and `values` list a layer's inputs that are not zero, the bias last.
TAPE = np.dtype(
    [
        ("sums", np.float32, (3, FIRST)),
        ("deltas", np.float32, (3, FIRST)),
        ("penalties", np.float32, (3, FIRST)),
        ("firings", np.float32, (3, FIRST)),
        ("peaks", np.float32, (3, FIRST)),
        ("rival_sums", np.float32, (RIVALS, SCOUT)),
        ("units", np.uint32, (4, FIRST + 16)),
        ("values", np.float32, (4, FIRST + 16)),
        ("likings", np.float32, (RIVALS,)),
        ("wanted", np.float32, (RIVALS,)),
        ("output_deltas", np.float32, (OUTLOOK,)),
        ("counts", np.int32, (16,)),
    ]
)

_CHUNK = 64
_POINTS_PER_DELTA = np.array([1, 1, 1, -1, -1, 0, 0, 0], np.float32)
# Plays this many points apart differ by one logit for the scout.
_TEMPERATURE = 0.02


@inline
def _list_rows(code: Array, units: Array, values: Array) -> int:
    count = 0
    present = bits(load(code, 0, BOARD) != 0)
    while present:
        lane = lowest_bit(present)
        present &= present - 1
        units[count], values[count] = row_of(lane, code[lane]), 1
        count += 1
    units[count], values[count] = BIAS_ROW, 1
    return count + 1


@kernel
def _list_active(tape: Record, layer: int, width: int) -> int:
    units, values = tape.units[layer + 1], tape.values[layer + 1]
    count = 0
    for at in range(0, width, _CHUNK):
        sums = load(tape.sums, (layer, at), _CHUNK)
        store(tape.deltas, (layer, at), zeros(np.float32, _CHUNK))
        store(
            tape.peaks, (layer, at), max(load(tape.peaks, (layer, at), _CHUNK), max(sums, 0 - sums))
        )
        positive = bits(sums > 0)
        while positive:
            unit = np.uint64(at + lowest_bit(positive))
            positive &= positive - 1
            units[count], values[count] = unit, tape.sums[layer, unit]
            tape.firings[layer, unit] += 1
            count += 1
    units[count], values[count] = width, 1
    return count + 1


@inline
def _forward(matrix: Array, units: Array, values: Array, count: int, sums: Array) -> None:
    for at in range(0, matrix.shape[1], _CHUNK):
        store(sums, at, zeros(np.float32, _CHUNK))
    for index in range(count):
        unit, value = units[index], values[index]
        for chunk in range(matrix.shape[1] // _CHUNK):
            at = chunk * _CHUNK
            store(
                sums,
                at,
                add_product(load(sums, at, _CHUNK), load(matrix, (unit, at), _CHUNK), value),
            )


@inline
def _add_gradient(gradient: Array, units: Array, values: Array, count: int, deltas: Array) -> None:
    for index in range(count):
        unit, value = units[index], values[index]
        for chunk in range(gradient.shape[1] // _CHUNK):
            at = chunk * _CHUNK
            row = load(gradient, (unit, at), _CHUNK)
            store(gradient, (unit, at), add_product(row, load(deltas, at, _CHUNK), value))


@inline
def _backward(matrix: Array, gradient: Array, tape: Record, layer: int, count: int) -> None:
    units, deltas = tape.units[layer], tape.deltas[layer]
    _add_gradient(gradient, units, tape.values[layer], count, deltas)
    for index in range(count - 1):
        unit = units[index]
        products = zeros(np.float32, _CHUNK)
        for chunk in range(matrix.shape[1] // _CHUNK):
            row = load(matrix, (unit, chunk * _CHUNK), _CHUNK)
            products = add_product(products, row, load(deltas, chunk * _CHUNK, _CHUNK))
        tape.deltas[layer - 1, unit] = total(products) + tape.penalties[layer - 1, unit]


@kernel
def _output_deltas(outputs: Vector, lesson: Record, which: int, deltas: Array) -> None:
    """Cross-entropy for each share, and squared equity for the efficiencies."""
    shares, target = sigmoid(outputs), load(lesson.targets, which, OUTLOOK)
    spans, code = load(lesson.spans, which, OUTLOOK), load(lesson.codes, which, BOARD)
    store(deltas, 0, (outputs + USUAL_EFFICIENCY - target) * spans * spans)
    gammon, backgammon, lost_gammon, lost_backgammon = possible_results(code)
    win, win_gammon, lose_gammon = target[WIN], target[WIN_GAMMON], target[LOSE_GAMMON]
    deltas[WIN] = 2 * (shares[WIN] - win)
    deltas[WIN_GAMMON] = gammon * (shares[WIN_GAMMON] * win - win_gammon)
    deltas[LOSE_GAMMON] = lost_gammon * (shares[LOSE_GAMMON] * (1 - win) - lose_gammon)
    deltas[WIN_BACKGAMMON] = backgammon * (
        shares[WIN_BACKGAMMON] * win_gammon - target[WIN_BACKGAMMON]
    )
    deltas[LOSE_BACKGAMMON] = lost_backgammon * (
        shares[LOSE_BACKGAMMON] * lose_gammon - target[LOSE_BACKGAMMON]
    )


@kernel
def _run_forward(layers: Record, tape: Record, code: Array) -> Vector:
    units, values, sums, counts = tape.units, tape.values, tape.sums, tape.counts
    counts[0] = _list_rows(code, units[0], values[0])
    _forward(layers.table, units[0], values[0], counts[0], sums[0])
    counts[1] = _list_active(tape, 0, FIRST)
    _forward(layers.second, units[1], values[1], counts[1], sums[1])
    counts[2] = _list_active(tape, 1, SECOND)
    _forward(layers.third, units[2], values[2], counts[2], sums[2])
    counts[3] = _list_active(tape, 2, THIRD)
    outputs = zeros(np.float32, OUTLOOK)
    for index in range(counts[3]):
        outputs += load(layers.output, units[3, index], OUTLOOK) * values[3, index]
    return outputs


@kernel
def _run_backward(layers: Record, gradients: Record, tape: Record, deltas: Vector) -> None:
    for index in range(tape.counts[3]):
        unit, value = tape.units[3, index], tape.values[3, index]
        store(gradients.output, unit, load(gradients.output, unit, OUTLOOK) + deltas * value)
        back = total(load(layers.output, unit, OUTLOOK) * deltas)
        tape.deltas[2, unit] = back + tape.penalties[2, unit]
    _backward(layers.third, gradients.third, tape, 2, tape.counts[2])
    _backward(layers.second, gradients.second, tape, 1, tape.counts[1])
    _add_gradient(gradients.table, tape.units[0], tape.values[0], tape.counts[0], tape.deltas[0])


@entry
def add_judge_gradients(
    layers: Record, gradients: Record, tapes: Array, lessons: Array, contrast: float
) -> float:
    """Choosing a play needs only differences, so an error in one counts `contrast` times more.

    Returns the sum of the squared errors in points.
    """
    points = load(_POINTS_PER_DELTA, 0, OUTLOOK)
    squares = 0.0
    for index in range(len(lessons)):
        lesson = lessons[index]
        for which in range(lesson.count):
            outputs = _run_forward(layers, tapes[which], lesson.codes[which])
            _output_deltas(outputs, lesson, which, tapes[which].output_deltas)
        first = load(tapes[0].output_deltas, 0, OUTLOOK)
        second = load(tapes[lesson.count - 1].output_deltas, 0, OUTLOOK)
        gap = where(points != 0, first - second, 0)
        squares += total(first * points) ** 2
        _run_backward(layers, gradients, tapes[0], first + gap * contrast)
        if lesson.count == 2:
            _run_backward(layers, gradients, tapes[1], second - gap * contrast)
    return squares


@inline
def _softmax(logits: Array, count: int) -> None:
    top, whole = -np.inf, 0.0
    for rival in range(count):
        top = max(top, logits[rival])
    for rival in range(count):
        logits[rival] = np.exp(max(logits[rival] - top, -30))
        whole += logits[rival]
    for rival in range(count):
        logits[rival] /= whole


@entry
def add_scout_gradients(layers: Record, gradients: Record, tape: Record, choices: Array) -> None:
    """Cross-entropy between the scout's likings and the judge's, among the results of one roll."""
    units, values, likings, wanted = tape.units[0], tape.values[0], tape.likings, tape.wanted
    output = load(layers.scout_output, 0, SCOUT)
    for index in range(len(choices)):
        choice = choices[index]
        for rival in range(choice.count):
            rows = _list_rows(choice.codes[rival], units, values)
            _forward(layers.scout_table, units, values, rows, tape.rival_sums[rival])
            likings[rival] = total(max(load(tape.rival_sums, rival, SCOUT), 0) * output)
            wanted[rival] = choice.points[rival] / _TEMPERATURE
        _softmax(likings, choice.count)
        _softmax(wanted, choice.count)
        for rival in range(choice.count):
            delta = likings[rival] - wanted[rival]
            if abs(delta) < 1e-3:
                continue
            hidden = max(load(tape.rival_sums, rival, SCOUT), 0)
            store(
                gradients.scout_output, 0, load(gradients.scout_output, 0, SCOUT) + hidden * delta
            )
            store(tape.deltas, 0, where(hidden > 0, output * delta, 0))
            rows = _list_rows(choice.codes[rival], units, values)
            _add_gradient(gradients.scout_table, units, values, rows, tape.deltas[0])
