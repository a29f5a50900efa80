"""An engine's two networks. The large one is read when it is first needed."""

from functools import cached_property

from barpoint.engine.network import SHIPPED, SHIPPED_LARGE, Network
from barpoint.evaluation import Judge
from barpoint.kernels.compiler import Record
from barpoint.kernels.quantise import quantise, quantise_large

_SHIPPED = {Judge.DEFAULT: SHIPPED, Judge.LARGE: SHIPPED_LARGE}


class Judges:
    def __init__(self, own: Network | None = None) -> None:
        """`own` takes the place of the shipped network of its kind."""
        self.own = own
        self._ids: dict[Judge, str] = {}
        self.weights = quantise(self._network(Judge.DEFAULT).arrays)

    @cached_property
    def large_weights(self) -> Record:
        return quantise_large(self._network(Judge.LARGE).arrays)

    def id(self, kind: Judge) -> str:
        return self._ids.get(kind) or self._network(kind).id

    def _network(self, kind: Judge) -> Network:
        network = self.own if self.own and self.own.kind is kind else Network.read(_SHIPPED[kind])
        self._ids[kind] = network.id
        return network
