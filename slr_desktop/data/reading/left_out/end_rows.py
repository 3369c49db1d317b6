"""First and last rows that sum up the others without being called a total: World, Mean, or no label at all."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from slr_desktop.data.reading.left_out.sums import ROUNDING, Candidates, exceeds_the_sum, is_close, known, sum_of
from slr_desktop.data.table.cells import Cells
from slr_desktop.support.arrays import Floats, Mask

Statistic = Callable[[Floats], float]
_EXTREMES: dict[str, Statistic] = {r"min(imum)?": np.min, r"max(imum)?": np.max, r"count|n": len}
_STATISTICS: dict[str, Statistic] = {
    r"average|mean|avg|mittelwert|durchschnitt|moyenne|promedio|media|ø": np.mean,
    r"median": np.median,
    r"sd|st\.? ?dev|std\.?( ?dev)?|standard deviation": lambda values: float(values.std(ddof=1)),
    r"stdev\.?p": np.std,
    r"se|sem|standard error": lambda values: float(values.std(ddof=1) / np.sqrt(len(values))),
    r"var(iance)?": lambda values: float(values.var(ddof=1)),
    **_EXTREMES,
}
_MOST_CLOSING_ROWS, _NEARBY = 10, 100
_LONG_TABLE = 10_000


def opening_total(rows: Candidates) -> list[int]:
    """A first row, such as World above the countries, that is the sum of those below."""
    if not rows.ordinary[:1].any():
        return []
    below = rows.ordinary.copy()
    below[0] = False
    return [0] if _is_unnamed_total(rows, 0, below, stands_out=rows.is_unlabelled(0)) else []


def closing_summaries(rows: Candidates) -> list[int]:
    """The longest run of last rows in which each is a statistic of the rows above the run."""
    tail = max(len(rows.ordinary) - _NEARBY, 0)
    last = (np.flatnonzero(rows.ordinary[tail:]) + tail).tolist()
    labels = {row: rows.label(row) for row in last}
    uses = Counter(labels.values())
    named = {row: _statistic(label) if uses[label] == 1 else None for row, label in labels.items()}
    for size in range(min(_MOST_CLOSING_ROWS, len(last) - 2), 0, -1):
        run = last[-size:]
        above = rows.ordinary[: run[0]]
        is_apart = run[0] in rows.after_a_gap
        stands_out = is_apart or all(map(rows.is_unlabelled, run))
        if stands_out and _are_unnamed_statistics(rows, run, above):
            return run
        unnamed = [row for row in run if named[row] is None]
        are_only_extremes = all(named[row] in _EXTREMES.values() for row in run)
        if len(unnamed) > 1 or (are_only_extremes and not (is_apart and len(rows.numeric) > 1)):
            continue  # somebody has to be the highest
        named_agree = all(_is_statistic(rows, row, work, above) for row in run if (work := named[row]))
        if named_agree and all(
            _is_unnamed_total(rows, row, above, stands_out=is_apart or rows.is_unlabelled(row)) for row in unnamed
        ):
            return run
    return []


def _is_statistic(rows: Candidates, row: int, statistic: Statistic, others: Mask) -> bool:
    """Its label names the statistic, so most of its columns are enough."""
    parts = [(values[row], known(values, others)) for values in rows.filled(row)]
    agreeing = [len(part) > 1 and _rounds_to(statistic(part), value) for value, part in parts]
    return 2 * sum(agreeing) > len(agreeing)


def _are_unnamed_statistics(rows: Candidates, run: list[int], others: Mask) -> bool:
    """Formulas with no telling label: each row is one statistic in every column, to three digits or more."""
    parts = [known(values, others) for values in rows.numeric]
    if not parts or min(map(len, parts)) < 3:
        return False
    found = [_matching_statistic([values[row] for values in rows.numeric], parts) for row in run]
    if None in found:
        return False
    # An observation can be the median or the highest, and the middle one of an even series is its mean.
    is_telling = any(each not in (np.median, *_EXTREMES.values()) for each in found)
    is_new = any(values[row] not in part for values, part in zip(rows.numeric, parts, strict=True) for row in run)
    return is_telling and is_new


def _matching_statistic(written: list[float], parts: list[Floats]) -> Statistic | None:
    def matches(value: float, exact: float) -> bool:
        return _rounds_to(exact, value) and is_close(value, exact, ROUNDING)

    filled = [(value, part) for value, part in zip(written, parts, strict=True) if not np.isnan(value)]
    statistics = [sum_of, *_STATISTICS.values()] if filled else []
    return next((each for each in statistics if all(matches(value, each(part)) for value, part in filled)), None)


def _is_unnamed_total(rows: Candidates, row: int, others: Mask, *, stands_out: bool) -> bool:
    """With no telling label it takes exact sums, and enough of them to rule out chance."""
    if not any(_towers_over_its_neighbours(cells, row) for cells in rows.measures):
        return False
    if rows.lacks_the_label_of_the_others(row) and exceeds_the_sum(rows, row, others):
        return True
    parts = [(values[row], known(values, others)) for values in rows.filled(row)]
    fewest = 3 if stands_out else 4
    sums = [(value, part) for value, part in parts if _adds_up(value, part, fewest, ROUNDING)]
    exact = [(value, part) for value, part in sums if _adds_up(value, part, fewest, 1e-9)]
    # A column that does not add up is a rate, an average or a serial number.
    are_typical = all(_adds_up(value, part, fewest, ROUNDING) or _lies_among(value, part) for value, part in parts)
    has_many_digits = any(len(f"{abs(value):.12g}".replace(".", "").strip("0")) >= 3 for value, _ in exact)
    if not are_typical:
        return bool(rows.label(row)) and has_many_digits
    is_long = len(parts) == 1 and len(parts[0][1]) >= 8
    return len(sums) > 1 or (bool(exact) and (stands_out or has_many_digits or is_long))


def _towers_over_its_neighbours(cells: Cells, row: int) -> bool:
    """In a long table the last of a rising series is the largest, but a sum is far larger."""
    margin = 2 if len(cells) > _LONG_TABLE else 1
    nearby = cells[max(row - _NEARBY, 0) : row + _NEARBY].numbers
    value, _ = cells.cell(row)
    return int(np.count_nonzero(margin * np.abs(nearby) >= abs(value))) == 1


def _adds_up(value: float, part: Floats, fewest: int, tolerance: float) -> bool:
    return bool(np.count_nonzero(part) >= fewest) and is_close(value, sum_of(part), tolerance)


def _lies_among(value: float, part: Floats) -> bool:
    return len(part) > 0 and bool(part.min() <= value <= part.max())


def _statistic(label: str) -> Statistic | None:
    return next((work for name, work in _STATISTICS.items() if re.fullmatch(f"(?i)({name})[.:]?", label)), None)


def _rounds_to(exact: float, written: float) -> bool:
    decimals = len(f"{written:.12f}".rstrip("0").partition(".")[2])
    return abs(exact - written) <= max(0.51 * 10.0**-decimals, 1e-9 * abs(written))
