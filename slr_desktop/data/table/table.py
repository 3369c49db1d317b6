"""The immutable table, and how its columns are named and found."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from slr_desktop.data.table.column import Column
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.reshaping.steps import Step
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count, listing, quoted


@dataclass(frozen=True, eq=False)
class Table:
    """At least one column. Names are unique, and all columns have one length."""

    columns: tuple[Column, ...]
    origin: Origin
    is_edited: bool = False  # since it was read

    def __post_init__(self) -> None:
        # What a test file was told of the fitted table has done its work, and a saved project must not keep the names.
        options = self.origin.options
        if options.usual_notations:
            options = replace(options, usual_notations={}, kept_values={})
            object.__setattr__(self, "origin", replace(self.origin, options=options))

    def __len__(self) -> int:
        return self.columns[0].length

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.position(name)]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def edited(self, columns: Iterable[Column]) -> "Table":
        return Table(tuple(columns), self.origin, is_edited=True)

    @property
    def reshaping(self) -> tuple[Step, ...]:
        return self.origin.options.reshaping

    def reshaped(self, columns: Iterable[Column], steps: tuple[Step, ...]) -> "Table":
        """This is no edit, since reading the source again gives the same."""
        origin = replace(self.origin, options=replace(self.origin.options, reshaping=steps))
        return replace(self, columns=tuple(columns), origin=origin)

    def position(self, name: str) -> int:
        exact = self._positions.get(name)
        return position_among(self.names, name, self.origin.name) if exact is None else exact

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}


def position_among(names: Sequence[str], name: str, owner: str) -> int:
    if (found := find_name(names, name)) is None:
        known = listing([quoted(each) for each in names], 20)
        raise Refusal(
            f"{owner} has no one column called {quoted(name)}. It has {count(len(names), 'column')}: {known}."
        )
    return found


def find_name(names: Sequence[str], name: str) -> int | None:
    """The one column that `name` or `#3` means, allowing for letter case, spaces and a unit in brackets."""
    if name in names:
        return names.index(name)
    if (numbered := re.fullmatch(r"#(\d{1,9})", name.strip())) and 1 <= int(numbered[1]) <= len(names):
        return int(numbered[1]) - 1
    loosenings: list[Callable[[str], str]] = [tidy, _folded, lambda each: re.sub(r" \(.*\)$", "", _folded(each))]
    for loosened, wanted in zip(loosenings, [tidy(name), _folded(name), _folded(name)], strict=True):
        if matches := [index for index, each in enumerate(names) if loosened(each) == wanted]:
            return matches[0] if len(matches) == 1 else None
    return None


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", "").replace("\ufeff", "").split())


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the repeats, and name the nameless by position."""
    taken: dict[str, int] = {}
    for position, name in enumerate(names, start=1):
        candidate = stem = tidy(name) or f"Column {position}"
        while candidate in taken:
            taken[stem] += 1
            candidate = f"{stem} {taken[stem]}"
        taken[candidate] = 1
    return list(taken)


def free_names(taken: Sequence[str], *wanted: str) -> list[str]:
    """For new columns beside those that are `taken`."""
    return unique_names([*taken, *wanted])[len(taken) :]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def companion_options(table: Table) -> ImportOptions:
    """What carries over from a table to its test file, or to a file of new rows."""
    notations = [column.notation for column in table.columns if not column.in_doubt]
    options = table.origin.options
    return ImportOptions(
        encoding=options.encoding,
        kept_values=options.kept_values,
        reshaping=options.reshaping,
        usual_notations={column.name: column.notation for column in table.columns},
        usual_decimal="," if any(each.decimal == "," for each in notations) else ".",
        usual_date_order=next((each.date_order for each in notations if each.date_order), ""),
    )
