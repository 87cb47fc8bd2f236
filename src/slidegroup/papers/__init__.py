"""The papers' claims, recomputed through the library.

`data/NAME.toml` holds what a paper prints, and the module NAME computes it afresh.
"""

import importlib
from collections.abc import Iterator

from slidegroup.papers.claims import Finding, load_paper
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import listed, shorten

PAPERS = ("siehler", "blog", "swap", "drakeley", "chapple", "results")
_ALSO_CALLED = {"slide-and-swap": "swap", "ekenta": "swap", "m13": "siehler"}


def reproduce(paper: str | None = None, *, budget: Budget | None = None) -> Iterator[Finding]:
    """Yield a `Finding` for each claim of a paper, with the value that slidegroup computes.

    `paper` is `siehler`, `blog`, `swap`, `drakeley` or `chapple`. It may also be `results`, for
    this project's answers to the questions that the papers leave open. With no paper, all of them
    are checked in that order.

    >>> {finding.status for finding in reproduce("blog")}
    {'confirmed'}
    """
    chosen = PAPERS if paper is None else (_ALSO_CALLED.get(paper.lower(), paper.lower()),)
    if chosen[0] not in PAPERS:
        choices = listed(PAPERS, last="or")
        raise InputError(f"there is no paper {shorten(str(paper))!r}; choose {choices}")
    running = (budget or Budget()).started()
    return (finding for name in chosen for finding in _findings(name, running))


def _findings(name: str, budget: Budget) -> Iterator[Finding]:
    paper = load_paper(name)
    checks = importlib.import_module(f"{__name__}.{name}").Checks(paper.given, budget)
    for number, claim in enumerate(paper.claims):
        budget.check()
        budget.report(f"{name}: {claim.where}", number / len(paper.claims))
        yield claim.tested_by(checks)
