"""Sorts out a heading of several lines: which holds the names, and what the others add to them."""

import re
from dataclasses import dataclass, replace

from slr_desktop.data.reading.cell_types import CellType, is_word
from slr_desktop.data.reading.grid import Line, filled_cells, is_ruled
from slr_desktop.data.reading.layout.head import Head
from slr_desktop.data.reading.layout.names import is_unit, is_units_line, is_written_in_units, with_groups

_MOST_LINES = 20


@dataclass(frozen=True)
class Heading:
    """Indexes of lines in the head."""

    start: int  # of the rows
    names: int | None = None
    groups: int | None = None
    units: int | None = None
    first_name: int | None = None  # a line that holds only the name of the first column


def heading_from(head: Head, top: int) -> Heading:
    """The heading whose first line is `top`. That line holds the names, unless the next one has a better claim."""
    names = top
    while names + 1 < len(head.lines) and _displaces(head, names + 1, names):
        names += 1
    return heading_at(head, names)


def heading_at(head: Head, names: int) -> Heading:
    heading = Heading(names + 1, names, groups=names - 1 if _has_groups(head, names) else None)
    is_under_way = False  # once one line has added to the names, the next needs less evidence
    for index in range(names + 1, min(names + _MOST_LINES, len(head.lines))):
        if is_ruled(head.lines[index]):
            continue
        if _names_the_first_column(head, index, heading):
            return replace(heading, start=index + 1, first_name=index)
        if not is_under_way and _holds_units(head, index, names):
            heading = replace(heading, units=index)
        elif not _is_about_the_columns(head, index, names, is_under_way):
            break
        heading, is_under_way = replace(heading, start=index + 1), True
    return heading


def _displaces(head: Head, lower: int, upper: int) -> bool:
    """Whether the upper of two lines is only a title, a setting or a line of groups above the names."""
    if not head.may_be_names(lower) or is_ruled(head.lines[lower]):
        return False
    if _holds_units(head, lower, upper) or _is_about_the_columns(head, lower, upper, is_under_way=False):
        return False
    upper_cells = filled_cells(head.lines[upper])
    leaves_columns_unnamed = not set(head.filled(lower)) <= set(head.filled(upper))
    repeats_itself = len(set(upper_cells)) < len(upper_cells)
    if head.values(lower):
        return leaves_columns_unnamed or (repeats_itself and not _has_a_label(head, lower))
    is_another_width = len(head.lines[upper]) != len(head.lines[lower])
    # A row with no values would at least have its label or its date.
    has_a_word_for_its_date = head.starts_with_a_stray_word(lower) and _is_all_words(head, lower)
    cannot_be_a_row = head.is_unlabelled(lower) or has_a_word_for_its_date
    is_prose = _is_prose(head.lines[upper]) and not _is_prose(head.lines[lower])
    return leaves_columns_unnamed or repeats_itself or is_another_width or cannot_be_a_row or is_prose


def _holds_units(head: Head, index: int, names: int) -> bool:
    line = head.lines[index]
    if _numbers_the_columns(head, index):
        return False
    if head.values(index):  # such as the year of each column, under "Population" and "Area"
        is_under_names = set(head.filled(index)) <= set(head.filled(names))
        are_years = head.values(index) > 1 and head.has_years_over_other_values(index)
        return head.is_unlabelled(index) and is_under_names and are_years
    has_gaps = any(
        each is CellType.MISSING and cell.strip() != "-" for cell, each in zip(line, head.types[index], strict=False)
    )
    if has_gaps or not head.words(index) or head.filled(index) == [0]:
        return False
    if not is_written_in_units(line) and (_has_a_label(head, index) or _has_units_below(head, index)):
        return False
    above = head.lines[names]
    if is_written_in_units(line) and _has_groups(head, names):  # a name may stand on the line of groups
        above = with_groups(above, head.lines[names - 1])
    return is_units_line(line, above)


def _has_groups(head: Head, names: int) -> bool:
    return names > 0 and len(head.filled(names - 1)) > 1


def _has_units_below(head: Head, index: int) -> bool:
    below = index + 1
    if below == len(head.lines) or head.values(below) or is_ruled(head.lines[below]):
        return False
    return head.words(below) > 1 and is_written_in_units(head.lines[below])


def _is_about_the_columns(head: Head, index: int, names: int, is_under_way: bool) -> bool:
    is_more = is_under_way and _is_more_heading(head, index)
    return is_more or _describes(head, index, names) or _numbers_the_columns(head, index)


def _numbers_the_columns(head: Head, index: int) -> bool:
    """Official tables count their columns below the names. Bare numbers must stand over a column of labels too."""
    cells = filled_cells(head.lines[index])
    counting = [str(number) for number in range(1, len(cells) + 1)]
    is_bracketed = cells == [f"({number})" for number in counting]
    is_over_labels = cells == counting and not head.word_columns.isdisjoint(head.filled(index))
    return len(cells) > 2 and (is_bracketed or is_over_labels)


def _describes(head: Head, index: int, names: int) -> bool:
    """Survey tools put short codes above the questions in full."""
    codes, texts = (filled_cells(head.lines[each]) for each in (names, index))
    if not _is_all_words(head, index) or len(head.lines[index]) != len(head.lines[names]):
        return False
    are_codes = len(set(codes)) == len(codes) >= len(texts) and 2 * sum(" " in cell for cell in codes) < len(codes)
    lengths = [len(re.sub(r"[(\[].*[)\]]", "", cell).split()) for cell in texts]
    return are_codes and max(lengths) > 2 and 2 * sum(length > 1 for length in lengths) >= len(texts) > 1


def _names_the_first_column(head: Head, index: int, heading: Heading) -> bool:
    """pandas writes the name of its index on a line of its own, below two lines of names or an empty corner."""
    if heading.names is None or head.filled(index) != [0] or not is_word(head.lines[index][0]):
        return False
    has_full_groups = heading.groups is not None and head.filled(heading.groups) == head.filled(heading.names)
    has_two_lines = has_full_groups or heading.start > heading.names + 1
    is_unnamed = 0 not in head.filled(heading.names)
    return len(head.lines[index]) > 1 and (is_unnamed or (has_two_lines and head.starts_with_a_stray_word(index)))


def _is_more_heading(head: Head, index: int) -> bool:
    has_only_words = head.words(index) > 0 and not head.values(index)
    return _is_all_words(head, index) or (head.is_unlabelled(index) and has_only_words)


def _is_all_words(head: Head, index: int) -> bool:
    return not head.values(index) and 2 * head.words(index) > len(head.value_types)


def _has_a_label(head: Head, index: int) -> bool:
    return any(not is_unit(head.lines[index][column]) for column in head.word_columns & set(head.filled(index)))


def _is_prose(line: Line) -> bool:
    """A sentence has a space after each of its commas."""
    return len(line) > 1 and all(cell.startswith(" ") for cell in line[1:] if cell)
