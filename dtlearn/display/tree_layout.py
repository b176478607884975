"""Which of a tree's nodes fit in a picture, and where each one goes."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from ..trees.node import Node
from .drawing import Drawing

# (levels, boxes, branches of one node): for a picture that chooses its own depth, and for one that is told
READABLE = (7, 64, 16)
AT_MOST = (40, 600, 60)
PATH_LEVELS = 12  # how far a highlighted path is followed below the cut

GAP = 10  # between neighbours
# Points on an S-shaped curve from (0, 0) to (1, 1), closer together at its ends, where it bends most
STEPS = (0, 0.03, 0.08, 0.15, 0.24, 0.36, 0.5, 0.64, 0.76, 0.85, 0.92, 0.97, 1)
CURVE = [(t * t * (3 - 2 * t), t * (1.5 - 1.5 * t + t * t)) for t in STEPS]


@dataclass(eq=False)
class Place:
    """A node in the picture: its box, with the answer that leads to it written above."""

    node: Node
    path: tuple[int, ...]
    stands_for: int = 0  # how many branches, if this box replaces those left out
    children: list[Place] = field(default_factory=list)
    box: Drawing = field(default_factory=lambda: Drawing(0, 0))
    label: Drawing = field(default_factory=lambda: Drawing(0, 0))
    x: float = 0  # the middle of the box
    y: float = 0  # its top
    label_top: float = 0
    edge: list[list[tuple[float, float]]] = field(default_factory=list)

    @property
    def is_cut(self) -> bool:
        return not (self.children or self.node.is_leaf or self.stands_for)


def choose_nodes(
    root: Node, max_depth: int | None, followed: Collection[tuple[int, ...]], closed: Collection[tuple[int, ...]]
) -> Iterator[list[Place]]:
    """Ever smaller selections of nodes, parents first, for the caller to try until one fits."""
    levels, boxes, branches = READABLE if max_depth is None else AT_MOST
    levels = levels if max_depth is None else min(max_depth, levels)
    path_levels = PATH_LEVELS if max_depth is None else levels
    children = functools.cache(lambda place, limit: _branches(place, limit, followed))
    top = Place(root, ())

    def select(depth: int, path_depth: int, limit: int) -> list[Place]:
        """The nodes down to a depth, or further along a followed path; nothing if they are too many."""
        places = [top]
        for place in places:  # the list grows as we go
            is_open = len(place.path) < (path_depth if place.path in followed else depth) and place.path not in closed
            place.children = children(place, limit) if is_open and not place.stands_for else []
            places += place.children
            if len(places) > boxes:
                return []
        return places

    # Give up levels first, then branches, then the highlighted path.
    one = min(levels, 1)
    attempts = [(depth, path_levels, branches) for depth in range(levels, one - 1, -1)]
    attempts += [(one, path_levels, limit) for limit in (10, 6)]
    attempts += [(one, path_depth, 6) for path_depth in range(path_levels - 1, 0, -1)]
    attempts += [(one, one, limit) for limit in (4, 3)]
    size = 0
    for attempt in attempts:
        places = select(*attempt)
        if places and (len(places) != size or attempt is attempts[-1]):
            size = len(places)
            yield places


def _branches(parent: Place, limit: int, followed: Collection[tuple[int, ...]]) -> list[Place]:
    """The node's children. Of too many, the followed and the largest are kept, and one box stands for the rest."""
    node, path = parent.node, parent.path
    if node.n_branches <= limit:
        return [Place(child, (*path, i)) for i, child in enumerate(node.children)]
    tree, ranks = node.tree, np.zeros(node.n_branches)
    stored = slice(tree.first_child[node.index], tree.first_child[node.index] + tree.n_children[node.index])
    ranks[tree.branch[stored]] = tree.size[stored]  # far quicker than asking 50,000 children one by one
    ranks[[step[-1] for step in followed if step and step[:-1] == path]] = np.inf
    kept = sorted(np.argsort(-ranks, kind="stable")[: limit - 1].tolist())
    rest = Place(node, (*path, -1), stands_for=node.n_branches - len(kept))
    return [*(Place(node.child(i), (*path, i)) for i in kept), rest]


def arrange(places: list[Place]) -> Drawing:
    """Give every place its position and its edge, and return an empty drawing of the size that they need."""
    return Drawing(_arrange_across(places), _arrange_down(places))


def _arrange_across(places: list[Place]) -> float:
    """Push sibling subtrees together until they nearly touch at some level, and centre each parent over them."""
    outlines: dict[Place, list[tuple[float, float]]] = {}  # a subtree's (left, right) at each level, from its root
    for place in reversed(places):
        below: list[tuple[float, float]] = []
        for child in place.children:
            outline = outlines.pop(child)
            pairs = list(zip(below, outline, strict=False))
            child.x = max((so_far[1] - new[0] + GAP + 6 * bool(i) for i, (so_far, new) in enumerate(pairs)), default=0)
            moved = [(left + child.x, right + child.x) for left, right in outline]
            shared = [(so_far[0], new[1]) for so_far, new in zip(below, moved, strict=False)]
            below = shared + below[len(shared) :] + moved[len(shared) :]
        middle = place.children[-1].x / 2 if place.children else 0
        for child in place.children:
            child.x -= middle
        half = max(place.box.width, place.label.width) / 2
        outlines[place] = [(-half, half), *((left - middle, right - middle) for left, right in below)]

    lefts, rights = zip(*outlines[places[0]], strict=True)
    places[0].x = -min(lefts)
    for place in places:
        for child in place.children:
            child.x += place.x
    return max(rights) - min(lefts)


def _arrange_down(places: list[Place]) -> float:
    """Each level is three bands: curves, answers and boxes. Edges curve only in the first, so they cross no text."""
    level, bottom = [places[0]], places[0].box.height
    while pairs := [(parent, child) for parent in level for child in parent.children]:
        level = [child for _, child in pairs]
        reach = max(abs(child.x - parent.x) for parent, child in pairs)
        curve_end = bottom + min(20 + reach / 14, 64)
        top = curve_end + max(child.label.height for child in level) + 8
        for parent, child in pairs:
            child.y, child.label_top = top, top - 7 - child.label.height
            across, down = child.x - parent.x, curve_end - bottom
            curve = [(parent.x + across * sideways, bottom + down * fall) for sideways, fall in CURVE]
            child.edge = [
                [(parent.x, parent.y + parent.box.height), *curve, (child.x, child.label_top - 1)],
                [(child.x, top - (6 if child.label.height else 8)), (child.x, top)],
            ]
        bottom = top + max(child.box.height for child in level)
    return bottom
