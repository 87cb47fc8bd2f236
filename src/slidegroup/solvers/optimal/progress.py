"""The line that a search shows: its bound, its best solution, and the time that is left."""

import time

from slidegroup.runtime.text import duration_text
from slidegroup.solvers.optimal.checkpoint import Mark
from slidegroup.solvers.optimal.proof import Proof

# How many times the nodes grow with each move of the bound, until two iterations have told.
_USUAL_GROWTH = 2.6


class Progress:
    def __init__(self, proof: Proof, least_seconds: float):
        """The pace of an iteration is trusted once it has run for `least_seconds`."""
        self._least_seconds = least_seconds
        self._proof, self._since, self._nodes_before = proof, time.monotonic(), proof.nodes
        # The bound and the sampled nodes of each iteration that has been planned.
        self._expected: dict[int, float] = {}

    def expect(self, nodes: float) -> None:
        """An iteration of about so many nodes begins."""
        self._expected[self._proof.lower_bound] = nodes
        self._since, self._nodes_before = time.monotonic(), self._proof.nodes

    def line(self, mark: Mark | None) -> tuple[str, float | None]:
        """The line, and the share of this iteration that is done, where that is known."""
        proof, seconds = self._proof, max(time.monotonic() - self._since, 1e-3)
        bound, done = proof.lower_bound, proof.nodes - self._nodes_before
        line = f"No solution under {bound} moves"
        line += f", one of {len(proof.best)}; " if proof.best else "; "
        if bound not in self._expected or not done or seconds < self._least_seconds:
            return f"{line}{proof.nodes:,} nodes, {done / seconds / 1e6:.1f} million a second", None
        share = mark.share if mark and mark.bound == bound else 0.0
        nodes, a_node = max(self._expected[bound], done), seconds / done
        left = (1 - share) * nodes * a_node
        line += f"{duration_text(left)} left at this bound"
        if later := self._later_bounds():
            left += a_node * nodes * sum(_USUAL_GROWTH ** (each - bound) for each in later)
            line += f", and {duration_text(left)} in all"
        return line, share

    def _later_bounds(self) -> range:
        """The bounds still to be ruled out after this one, if the best solution is a shortest."""
        proof, earlier = self._proof, sorted(self._proof.iterations)[-2:]
        step = earlier[-1] - earlier[0] or 1
        length = min(len(proof.best or ()), proof.lower_bound + 40)
        return range(proof.lower_bound + step, length, step)
