"""Backpropagation in floats. Like evaluation, it touches only the rows of active units."""

from typing import NamedTuple

import numpy as np

from barpoint.kernels.board import BOARD
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.features import BIAS_ROW, row_of
from barpoint.kernels.network import MOST_WIDTHS, SCOUT, sigmoid
from barpoint.kernels.outlook import CHANCES, OUTLOOK, USUAL_EFFICIENCY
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

CHUNK = 64
POINTS_PER_DELTA = np.array([1, 1, 1, -1, -1, 0, 0, 0], np.float32)

_WIDEST = max(MOST_WIDTHS)
_IS_CHANCE = (np.arange(OUTLOOK) < CHANCES).astype(np.int32)
# Plays this many points apart differ by one logit for the scout.
_TEMPERATURE = 0.02


class Layers(NamedTuple):
    """Weights or their gradients. First layers are tables, and units are padded to whole chunks."""

    first: Array
    second: Array
    third: Array
    output: Array
    scout_first: Array
    scout_output: Array


# Indexed by layer. `units` and `values` list a layer's inputs that are not zero, the bias last.
TAPE = np.dtype(
    [
        ("sums", np.float32, (3, _WIDEST)),
        ("deltas", np.float32, (3, _WIDEST)),
        ("penalties", np.float32, (3, _WIDEST)),
        ("firings", np.float32, (3, _WIDEST)),
        ("peaks", np.float32, (3, _WIDEST)),
        ("rival_sums", np.float32, (RIVALS, SCOUT)),
        ("units", np.uint32, (4, _WIDEST + 16)),
        ("values", np.float32, (4, _WIDEST + 16)),
        ("likings", np.float32, (RIVALS,)),
        ("wanted", np.float32, (RIVALS,)),
        ("output_deltas", np.float32, (OUTLOOK,)),
        ("counts", np.int32, (16,)),
    ]
)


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
    for at in range(0, width, CHUNK):
        sums = load(tape.sums, (layer, at), CHUNK)
        store(tape.deltas, (layer, at), zeros(np.float32, CHUNK))
        store(
            tape.peaks, (layer, at), max(load(tape.peaks, (layer, at), CHUNK), max(sums, 0 - sums))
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
    for at in range(0, matrix.shape[1], CHUNK):
        part = zeros(np.float32, CHUNK)
        for index in range(count):
            part = add_product(part, load(matrix, (units[index], at), CHUNK), values[index])
        store(sums, at, part)


@inline
def _add_gradient(gradient: Array, units: Array, values: Array, count: int, deltas: Array) -> None:
    for index in range(count):
        unit, value = units[index], values[index]
        for at in range(0, gradient.shape[1], CHUNK):
            row = load(gradient, (unit, at), CHUNK)
            store(gradient, (unit, at), add_product(row, load(deltas, at, CHUNK), value))


@kernel
def _backward(matrix: Array, gradient: Array, tape: Record, layer: int) -> None:
    units, deltas, count = tape.units[layer], tape.deltas[layer], tape.counts[layer]
    _add_gradient(gradient, units, tape.values[layer], count, deltas)
    for index in range(count - 1):
        unit = units[index]
        products = zeros(np.float32, CHUNK)
        for at in range(0, matrix.shape[1], CHUNK):
            row = load(matrix, (unit, at), CHUNK)
            products = add_product(products, row, load(deltas, at, CHUNK))
        tape.deltas[layer - 1, unit] = total(products) + tape.penalties[layer - 1, unit]


@inline
def _output_deltas(outputs: Vector, lesson: Record, which: int) -> Vector:
    found = where(load(_IS_CHANCE, 0, OUTLOOK) > 0, sigmoid(outputs), outputs + USUAL_EFFICIENCY)
    return (found - load(lesson.targets, which, OUTLOOK)) * load(lesson.weights, which, OUTLOOK)


@kernel
def _run_forward(layers: Layers, tape: Record, code: Array) -> Vector:
    units, values, sums, counts = tape.units, tape.values, tape.sums, tape.counts
    counts[0] = _list_rows(code, units[0], values[0])
    _forward(layers.first, units[0], values[0], counts[0], sums[0])
    counts[1] = _list_active(tape, 0, len(layers.second) - 1)
    _forward(layers.second, units[1], values[1], counts[1], sums[1])
    counts[2] = _list_active(tape, 1, len(layers.third) - 1)
    _forward(layers.third, units[2], values[2], counts[2], sums[2])
    counts[3] = _list_active(tape, 2, len(layers.output) - 1)
    outputs = zeros(np.float32, OUTLOOK)
    for index in range(counts[3]):
        outputs += load(layers.output, units[3, index], OUTLOOK) * values[3, index]
    return outputs


@kernel
def _run_backward(layers: Layers, gradients: Layers, tape: Record, deltas: Vector) -> None:
    for index in range(tape.counts[3]):
        unit, value = tape.units[3, index], tape.values[3, index]
        store(gradients.output, unit, load(gradients.output, unit, OUTLOOK) + deltas * value)
        if index < tape.counts[3] - 1:
            back = total(load(layers.output, unit, OUTLOOK) * deltas)
            tape.deltas[2, unit] = back + tape.penalties[2, unit]
    _backward(layers.third, gradients.third, tape, 2)
    _backward(layers.second, gradients.second, tape, 1)
    _add_gradient(gradients.first, tape.units[0], tape.values[0], tape.counts[0], tape.deltas[0])


@entry
def add_judge_gradients(
    layers: Layers, gradients: Layers, tapes: Array, lessons: Array, contrast: float
) -> float:
    """Choosing a play needs only differences, so an error in one counts `contrast` times more.

    Returns the sum of the squared errors in points.
    """
    points = load(POINTS_PER_DELTA, 0, OUTLOOK)
    squares = 0.0
    for index in range(len(lessons)):
        lesson = lessons[index]
        for which in range(lesson.count):
            outputs = _run_forward(layers, tapes[which], lesson.codes[which])
            store(tapes[which].output_deltas, 0, _output_deltas(outputs, lesson, which))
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
def add_scout_gradients(layers: Layers, gradients: Layers, tape: Record, choices: Array) -> None:
    """Cross-entropy between the scout's likings and the judge's, among the results of one roll."""
    units, values, likings, wanted = tape.units[0], tape.values[0], tape.likings, tape.wanted
    output = load(layers.scout_output, 0, SCOUT)
    for index in range(len(choices)):
        choice = choices[index]
        for rival in range(choice.count):
            rows = _list_rows(choice.codes[rival], units, values)
            _forward(layers.scout_first, units, values, rows, tape.rival_sums[rival])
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
            _add_gradient(gradients.scout_first, units, values, rows, tape.deltas[0])
