"""A fault as it is diagnosed, before any remedy is tried."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.support.arrays import NO_ROWS, Ints


def no_remedies() -> list[Remedy]:
    return []


@dataclass(frozen=True, eq=False)
class Fault:
    kind: Topic
    text: str
    size: float  # the share of the squared misses that it causes, or a stand-in that ranks it as such
    remedies: Callable[[], Iterable[Remedy]] = no_remedies  # worth trying, the likeliest first
    column: str = ""  # that it is about, where faults of one kind can be about several
    rows: Ints = field(default_factory=lambda: NO_ROWS)  # of the table
    misleads: bool = False  # the fit says the opposite of the truth
