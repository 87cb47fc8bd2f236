"""`slidegroup reproduce`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated

import typer

from slidegroup import papers
from slidegroup.cli import options, terminal
from slidegroup.cli.startup import import_igraph_without_plotting
from slidegroup.papers.claims import Finding, load_paper
from slidegroup.text import counted

_LABELS = {"confirmed": "confirmed", "misprint": "MISPRINT", "failed": "FAILED"}


def reproduce(
    paper: Annotated[
        str | None,
        typer.Argument(metavar="PAPER", help=f"{', '.join(papers.PAPERS)}; all, unless given."),
    ] = None,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Recompute the claims of the papers, and compare them with what is printed."""
    import_igraph_without_plotting()
    with terminal.working(memory=memory, threads=threads) as budget:
        findings = papers.reproduce(paper, budget=budget)
        statuses = Counter(_show_json(findings) if as_json else _show_text(findings))
    if not as_json:
        terminal.say(
            f"{counted(statuses.total(), 'claim')}: {statuses['confirmed']} confirmed, "
            f"{counted(statuses['misprint'], 'known misprint')}, {statuses['failed']} failed."
        )
    raise typer.Exit(1 if statuses["failed"] else 0)


def _show_json(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        claim = finding.claim
        terminal.say_json(
            {
                "paper": claim.paper,
                "where": claim.where,
                "claim": claim.says,
                "printed": claim.printed,
                "computed": finding.computed,
                "status": finding.status,
                "note": claim.note or None,
            }
        )
        yield finding.status


def _show_text(findings: Iterable[Finding]) -> Iterator[str]:
    for name, of_paper in groupby(findings, key=lambda finding: finding.claim.paper):
        title = load_paper(name).title
        terminal.say(title, "=" * len(title))
        for finding in of_paper:
            claim = finding.claim
            values = [f"printed {_value(claim.printed)}", f"computed {_value(finding.computed)}"]
            if sum(map(len, values)) < 80:
                values = ["; ".join(values)]
            details = [f"{'':11}{line}" for line in (*values, claim.note) if line]
            terminal.say(f"{_LABELS[finding.status]:11}{claim.where}. {claim.says}", *details)
            yield finding.status
        terminal.say("")


def _value(value: object) -> str:
    return json.dumps(value).replace('"', "")
