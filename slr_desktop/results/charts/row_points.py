"""The table's rows as points: coloured by group or by set, and without those that are skipped or filtered."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.prediction.profile import rows_along
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.groups import Groups, groups
from slr_desktop.results.charts.chart import GROUP_INKS, Points, Style
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.progress import blocks

_DISCOUNTED = len(RowSet)  # a state beside the sets
_STATES = len(RowSet) + 1
_LOOKS: dict[int, Style] = {
    RowSet.TRAIN: Style("train", "train", "o"),
    RowSet.TEST: Style("test", "test", "t1"),
    RowSet.EXCLUDED: Style("excluded", "excluded", "x", is_aside=True),
    RowSet.WEIGHTLESS: Style("zero weight", "excluded", "+", is_aside=True),
    _DISCOUNTED: Style("discounted", "error", "star"),
}
GROUP_SYMBOLS = ("o", "s", "t", "d", "p", "t2", "h", "t3")
_OTHER_GROUPS = Style("others", "guide")


def group_styles(found: Groups) -> dict[int, Style]:
    """By level, for the largest groups. Looks are dealt over the whole table, so leaving rows out moves none."""
    largest = np.argsort(-found.sizes, kind="stable")[: min(len(GROUP_INKS), np.count_nonzero(found.sizes))]
    shown = {level: found.variable.levels[level] for level in sorted(largest.tolist())}
    looks = _own_looks(found.table_sizes)
    taken = {looks[name] for name in shown.values() if name in looks}
    spare = [look for look in range(len(GROUP_INKS)) if look not in taken]
    without_a_look = [name for name in shown.values() if name not in looks]
    looks.update(zip(without_a_look, spare, strict=False))
    return {level: Style(name, GROUP_INKS[looks[name]], GROUP_SYMBOLS[looks[name]]) for level, name in shown.items()}


def _own_looks(sizes: dict[str, int]) -> dict[str, int]:
    largest = set(sorted(sizes, key=lambda name: -sizes[name])[: len(GROUP_INKS)])
    in_order = [name for name in sizes if name in largest]
    return {name: look for look, name in enumerate(in_order)}


def row_points(analysis: Analysis, x_of: Callable[[RowValues], Floats]) -> list[Points]:
    """The rows of the table, and those of any test file."""
    pairs = zip(_styled_rows(analysis), rows_along(analysis), strict=True)
    return [replace(points, x=x_of(rows)) for points, rows in pairs]


@derived
def _styled_rows(analysis: Analysis) -> list[Points]:
    """The response stands in for x."""
    own_rows, *other_rows = rows_along(analysis)
    data, test_table, found = analysis.data, analysis.project.test_table, groups(analysis)
    states = data.rows.sets
    if len(discounted := checks.discounted(analysis)):
        states = states.copy()
        states[checks.train_rows(analysis)[discounted]] = _DISCOUNTED
    has_test = analysis.test is not None
    points = plain_points(own_rows.y, own_rows.y, states, has_test)
    layers = [_by_group(points, found, found.codes, has_test) if found else points]
    if other_rows and test_table is not None:
        (rows,) = other_rows
        points = replace(plain_points(rows.y, rows.y, rows.sets, has_test), source=test_table.origin.name)
        if found and found.test_file_codes is not None:
            points = _by_group(points, found, found.test_file_codes, has_test)
        layers.append(points)
    return layers


def plain_points(x: Floats, y: Floats, states: Ints, has_test: bool) -> Points:
    def style(state: int) -> Style | None:
        if state not in _LOOKS or not np.any(states == state):
            return None
        needs_a_key = has_test or state != RowSet.TRAIN
        return _LOOKS[state] if needs_a_key else replace(_LOOKS[state], label="")

    return Points(x, y, tuple(map(style, range(_STATES))), states)


def only(points: Points, row_set: RowSet) -> Points:
    wanted = (row_set, _DISCOUNTED) if row_set is RowSet.TRAIN else (row_set,)
    styles = tuple(style if at % _STATES in wanted else None for at, style in enumerate(points.styles))
    return replace(points, styles=styles)


def _by_group(points: Points, found: Groups, codes: Floats, has_test: bool) -> Points:
    """Each group has a symbol as well as a colour, unless the symbols must tell train from test."""
    own = group_styles(found)
    slots = np.full(len(found.variable.levels) + 1, len(own) * _STATES, np.uint8)
    slots[list(own)] = np.arange(len(own)) * _STATES
    style_indexes = np.empty(len(codes), np.uint8)
    for rows in blocks(len(codes)):
        levels = np.fmax(codes[rows], -1).astype(np.intp)  # fmax also sends NaN to the last slot
        style_indexes[rows] = slots[levels] + points.groups[rows]
    has_others = bool(np.any(style_indexes == slots[-1] + int(RowSet.TRAIN)))
    styles: list[Style | None] = []
    others = _OTHER_GROUPS if has_others else replace(_OTHER_GROUPS, label="")
    # The key names the states after the groups, and in no group's colour.
    unnamed = [style and replace(style, label="") for style in points.styles]
    for group in [*own.values(), others]:
        for state, usual in enumerate(points.styles if group is others else unnamed):
            if usual and state == RowSet.TRAIN:
                styles.append(replace(group, symbol=usual.symbol) if has_test else group)
            elif usual and state in (RowSet.TEST, _DISCOUNTED):
                styles.append(replace(usual, ink=group.ink))
            else:
                styles.append(usual)
    return replace(points, styles=tuple(styles), groups=style_indexes)
