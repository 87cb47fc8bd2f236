"""`slidegroup reproduce`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

import click

import slidegroup as sg
from slidegroup import papers
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.papers.claims import Finding, load_paper
from slidegroup.runtime.text import counted

_LABELS = {"misprint": "MISPRINT", "failed": "FAILED"}


@command
@click.argument("paper", required=False, metavar=f"[{'|'.join(papers.PAPERS)}]")
@limited()
@options.as_json
def reproduce(paper: str | None, budget: sg.Budget, as_json: bool) -> int:
    """Recompute the papers' claims, and compare them with what is printed.

    Name one paper, or leave it out for all; `results` are this project's answers to the papers'
    open questions. The exit status is 1 if a claim fails.

    Examples:
      slidegroup reproduce
      slidegroup reproduce siehler --json
    """
    findings = papers.reproduce(paper, budget=budget)
    statuses = Counter(_show_json(findings) if as_json else _show_text(findings))
    if not as_json:
        terminal.say(
            f"{counted(statuses.total(), 'claim')}: {statuses['confirmed']} confirmed, "
            f"{counted(statuses['misprint'], 'known misprint')}, "
            f"{statuses['restated']} only restated, {statuses['failed']} failed."
        )
    return 1 if statuses["failed"] else 0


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
        given = "stated" if name == "results" else "printed"
        terminal.say(title, "=" * len(title))
        for finding in of_paper:
            claim = finding.claim
            values = [f"{given} {_value(claim.printed)}", f"computed {_value(finding.computed)}"]
            if sum(map(len, values)) < 80:
                values = ["; ".join(values)]
            details = [f"{'':11}{line}" for line in (*values, claim.note) if line]
            label = _LABELS.get(finding.status, finding.status)
            terminal.say(f"{label:11}{claim.where}. {claim.says}", *details)
            yield finding.status
        terminal.say("")


def _value(value: object) -> str:
    return json.dumps(value).replace('"', "")
