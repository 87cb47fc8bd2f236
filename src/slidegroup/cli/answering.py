"""How `solve` prints its answers, as text or as JSON.

With `--all` an answer may have more solutions than fit in memory. So it is printed in pieces: its
beginning with the first solution, then each solution as it is found, and last how it ended.
"""

import json
from collections.abc import Iterator, Sequence

from slidegroup.cli import terminal
from slidegroup.formats.positions.reader import Problem
from slidegroup.jobs.answers import Answer, Request
from slidegroup.model.position import solved
from slidegroup.runtime.text import aligned, counted
from slidegroup.solvers.solution import Solution


class JsonAnswers:
    """One object a line, which is the same whether or not it was printed in pieces."""

    def __init__(self, request: Request, _problems: Sequence[Problem]):
        self._request = request
        self._begun: Answer = {}

    def add_solution(self, solution: Solution) -> None:
        before = ", "
        if not self._begun:
            self._begun = solution.to_dict(self._request.letters)
            before = json.dumps(self._begun | {"solutions": []}).removesuffix("]}")
        terminal.say(before + json.dumps(self._request.entry(solution)), end="")

    def end_answer(self, found: Answer) -> None:
        if not self._begun:
            return terminal.say_json(found)
        rest = {key: value for key, value in found.items() if key not in self._begun}
        self._begun = {}
        return terminal.say("], " + json.dumps(rest).removeprefix("{") if rest else "]}")


class TextAnswers:
    """The board, the length and the moves of each answer, for a person to read."""

    def __init__(self, request: Request, problems: Sequence[Problem]):
        self._request, self._problems = request, problems
        # The answers that are finished, and the solutions printed of the one in hand.
        self._done = self._listed = 0

    def add_solution(self, solution: Solution) -> None:
        if not self._listed:
            terminal.say(*self._beginning(solution.to_dict(self._request.letters)))
        self._listed += 1
        if solution.length:
            terminal.say(_listed(self._request.entry(solution)))

    def end_answer(self, found: Answer) -> None:
        lines = []
        if not self._listed:
            only = [{"moves": found["moves"]}] if "length" in found else []
            solutions = found.get("solutions", only)
            lines = [
                *self._beginning(found),
                *map(_listed, solutions if found.get("length") else ()),
            ]
            self._listed = len(solutions)
        if found.get("length"):
            lines += self._ending(found)
        if found.get("tips"):
            lines.append(f"Then turn the tips: {found['tips']}")
        if self._request.stats:
            lines += _statistics(found)
        if lines:
            terminal.say(*lines)
        self._done, self._listed = self._done + 1, 0

    def _beginning(self, found: Answer) -> Iterator[str]:
        start, goal = self._problems[self._done]
        if self._done:
            yield ""
        # A board too large to judge in time would take another second to describe.
        if found["solvable"] is not None or len(self._problems) > 1:
            yield from terminal.heading(start, goal or solved(start.puzzle))
        yield _outcome(found)
        stage = None
        for step in found.get("steps", ()):
            if step["stage"] != stage:
                yield f"  {(stage := step['stage'])}"
            yield f"    {step['description']}"

    def _ending(self, found: Answer) -> Iterator[str]:
        request, puzzle = self._request, self._problems[self._done][0].puzzle
        if request.every:
            may_be_more = "stopped" in found or self._listed == request.first
            ending = "; there may be more." if may_be_more else " in all."
            most = f" of up to {found['length'] + request.slack:,} moves" * bool(request.slack)
            yield counted(self._listed, "solution" if most else "shortest solution") + most + ending
        if "slides" in found:
            yield "Each pair is the cell of a hole, and the cell that it goes to."
        elif puzzle.notation == "letters":
            yield f"Each letter is the way that the {request.letters} moves."
        if request.method == "auto" and not found["optimal"]:
            yield "For a shorter one, give a --time-limit; for the shortest, use --method optimal."


def _listed(solution: Answer) -> str:
    return f"  {solution['moves']}" + (f"  ({solution['length']})" if "length" in solution else "")


def _outcome(found: Answer) -> str:
    if found["solvable"] is None:
        return "Stopped before it was known whether this can be solved."
    if not found["solvable"]:
        return f"Unsolvable. {found['reason']}"
    bound = f"none has fewer than {found['lower_bound']:,}"
    if "length" not in found:
        return f"Solvable, but no solution was found before the search stopped; {bound} moves."
    if not found["length"]:
        return "Solved already: 0 moves."
    proof = "proved shortest" if found["optimal"] else f"not proved shortest; {bound}"
    return f"{counted(found['length'], 'move')}, {'by hand' if 'steps' in found else proof}."


def _statistics(found: Answer) -> Iterator[str]:
    nodes = counted(found["nodes"], "node")
    yield f"{nodes} expanded by optimal search; {found['seconds']:.3f} s in all."
    yield f"Tables: {'; then '.join(found['tables']) or 'none'}."
    if rows := [(str(each["bound"]), f"{each['nodes']:,}") for each in found["iterations"]]:
        yield from aligned([("Bound", "Nodes"), *rows], indent=2)
