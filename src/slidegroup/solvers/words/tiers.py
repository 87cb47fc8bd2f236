"""Finding 3-cycles for as many clusters as have them, and the order in which to use them.

The clusters that are solved last need words that move nothing else. But once those have their
words, the others need not take care of them. So the search goes on as if they were not there, and
then finds far shorter words. The clusters that get their words together form a *tier*.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from slidegroup.groups.group import Group
from slidegroup.groups.permutation import from_cycles
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.commutators import (
    Found,
    by_shrinking,
    commutators,
    near_conjugates,
    near_misses,
)
from slidegroup.solvers.words.division import with_rings
from slidegroup.solvers.words.three_cycles import MOST_SLOTS, ThreeCycles, three_cycles
from slidegroup.solvers.words.turns import Turns

Tier = dict[Cluster, ThreeCycles]

_FEWEST_PIECES = 5
# About how long the slower searches take over one cluster.
_SECONDS_FOR_A_CLUSTER = 0.5


def may_have_three_cycles(cluster: Cluster) -> bool:
    return cluster.is_rigid and cluster.pieces >= _FEWEST_PIECES and cluster.slots <= MOST_SLOTS


def tiers_of(
    turns: Turns,
    clusters: Sequence[Cluster],
    wanted: Sequence[Cluster],
    group: Group,
    is_hasty: bool = False,
    meanwhile: Callable[[float], None] = lambda _seconds: None,
) -> Iterator[Tier]:
    """Tiers of the wanted clusters, beginning with the one that is solved last.

    The slower searches find shorter words, and are left out if it `is_hasty`. Before they run,
    `meanwhile` is told about how many seconds they will take.
    """
    while wanted:
        tier = _by_commutators(turns, tuple(clusters), wanted)
        wanted = [c for c in wanted if c not in tier and _has_three_cycles(group, c)]
        if wanted and not is_hasty:
            meanwhile(_SECONDS_FOR_A_CLUSTER * len(wanted))
            tier = tier | _by_comparing(turns, tuple(wanted))
        if wanted and not tier:
            tier = _by_shrinking(turns, tuple(wanted))
        if not tier:
            return
        yield tier
        clusters, wanted = ([c for c in some if c not in tier] for some in (clusters, wanted))
        turns = _without(turns, tuple(tier)) if wanted else turns


def _has_three_cycles(group: Group, cluster: Cluster) -> bool:
    pieces = cluster.riders[:: cluster.faces][:3]
    return group.has(from_cycles(pieces.T.tolist(), len(group.domain)))


def _by_commutators(turns: Turns, clusters: tuple[Cluster, ...], wanted: Sequence[Cluster]) -> Tier:
    words, tables = _commutators_and_tables(turns, clusters)
    for cluster in wanted:
        if cluster not in tables:
            tables[cluster] = three_cycles(turns, cluster, words[cluster])
    return {cluster: table for cluster in wanted if (table := tables[cluster])}


@derived
def _commutators_and_tables(
    turns: Turns, clusters: tuple[Cluster, ...]
) -> tuple[Found, dict[Cluster, ThreeCycles | None]]:
    """Every plan of a puzzle shares these. The tables are filled in as each plan needs them."""
    return commutators(turns, clusters), {}


@derived
def _by_comparing(turns: Turns, wanted: tuple[Cluster, ...]) -> Tier:
    tier = {}
    for cluster in checked(wanted, 1):
        searches = near_misses, near_conjugates
        made = (three_cycles(turns, cluster, search(turns, cluster)) for search in searches)
        if table := next(filter(None, made), None):
            tier[cluster] = table
    return tier


@derived
def _by_shrinking(turns: Turns, wanted: tuple[Cluster, ...]) -> Tier:
    """These words are long, so only the cluster that needs the fewest moves of them gets any."""
    words = by_shrinking(turns, wanted)
    for cluster in sorted(
        words, key=lambda cluster: cluster.pieces * turns.length(words[cluster][0])
    ):
        if table := three_cycles(turns, cluster, words[cluster]):
            return {cluster: table}
    return {}


@derived
def _without(turns: Turns, clusters: tuple[Cluster, ...]) -> Turns:
    """The turns as they look if some clusters do not matter, but for what 3-cycles cannot mend.

    That is each one's parity and its sum of twists. A few of its points turn as rings to show them.
    """
    images = turns.images.copy()
    for cluster in clusters:
        points = np.unique(cluster.riders)
        images[:, points] = points
        rings = (cluster.are_odd(turns.images), 2), (cluster.twists(turns.images), cluster.faces)
        shown = with_rings(images[:, :0], rings)
        images[:, points[: shown.shape[1]]] = points[shown]
    return turns.acting_as(images)
