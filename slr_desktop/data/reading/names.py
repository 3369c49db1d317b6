"""Column names from a header, with any units below it and group names above it."""

import re
from collections import Counter

from slr_desktop.data.reading.grid import Line, filled_width, padded

_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%‰°µμΩ$€£¥/²³=].*|-|in .+|\d+[a-z]|\{.*\}"
    r"|[pnumcdhkMG]?(m|g|s|l|L|A|V|W|J|N|K|Hz|Pa|mol|M|Wh|eV|bar|[oO]hms?)[23]?"
    r"|(?i:min|h|hrs?|sec|d|yrs?|ft|in|lbs?|oz|mi|mph|psi|rpm|ppm|ppb|db|deg ?[cf]?|au|a\.u\.|usd|eur|gbp|units?"
    r"|counts?|number|anzahl|percent|text|(second|minute|hour|day|week|month|year|metre|meter|gram|volt|dollar)s)"
)


def is_units_line(line: Line, above: Line) -> bool:
    """Whether the lower of two lines of words holds the units of the upper, rather than the names."""
    lower, upper = ([cell.strip() for cell in each if cell.strip()] for each in (line, above))
    if is_ruled(line):
        return True
    if not lower or len(upper) < len(lower) or len(set(upper)) < len(upper) <= len(set(lower)):
        return False
    if 2 * sum(_UNIT.fullmatch(cell) is not None for cell in lower) > len(lower) - (len(lower) > 3):
        return True
    if len(line) < filled_width(above) or any(character.isdigit() for cell in lower for character in cell):
        return False
    return len(lower) < len(upper) or (len(set(lower)) < len(lower) and len(set(upper)) == len(upper))


def is_ruled(line: Line) -> bool:
    return re.fullmatch(r"[-=_+*:| ]{3,}", " ".join(line).strip()) is not None


def header_cells(line: Line, width: int) -> Line:
    """Without a comment sign, and with "Time", "(s)" put together again where spaces split them."""
    if line and line[0].startswith("#") and (line[0] != "#" or filled_width(line) > width):
        line = [line[0].lstrip("# "), *line[1:]][0 if line[0].strip("# ") else 1 :]
    joined: Line = []
    for cell in line:
        if joined and filled_width(line) > width and cell.startswith(("(", "[")):
            joined[-1] += f" {cell}"
        else:
            joined.append(cell)
    return joined


def with_units(names: Line, units: Line) -> Line:
    bare = [unit.strip().removeprefix("in ").strip("()[] ") for unit in padded(units, len(names))]
    return [f"{name} ({unit})" if unit.strip("-") else name for name, unit in zip(names, bare, strict=True)]


def with_groups(names: Line, groups: Line) -> Line:
    """Add the group's name where a column's own is repeated or missing. A group spans the gap to its right."""
    uses = Counter(name.strip() for name in names)
    combined, group = [], ""
    for name, above in zip(names, padded(groups, len(names)), strict=True):
        group = above.strip() or group
        if not name.strip():
            combined.append(above)
        else:
            combined.append(f"{group} {name}" if uses[name.strip()] > 1 else name)
    return combined
