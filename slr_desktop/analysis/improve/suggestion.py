"""A better model, and how much better it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from slr_desktop.analysis.improve.step import Step
from slr_desktop.project.model import Model

WORTH_A_CHANGE = 0.97  # of the error


@dataclass(frozen=True, eq=False)
class Suggestion:
    """Both errors are typical misses on the same rows."""

    model: Model
    error: float
    error_before: float
    error_of: Callable[[Model], float]  # on those rows too
    trace: Callable[[], list[Step]]
    rows_lost: int = 0  # for gaps in the columns that it adds
    gappy: tuple[str, ...] = ()

    @property
    def share_left(self) -> float:
        return self.error / self.error_before

    @cached_property
    def steps(self) -> list[Step]:
        """The first is the start and the last the model. They take longer, so they wait until they are asked for."""
        return self.trace()


def is_found_again(found: Model, in_use: Model) -> bool:
    """Such a model keeps its allowance for the search, or one equation would be shown with two misses."""
    if in_use.flattery is None or set(found.terms) != set(in_use.terms):
        return False
    return replace(found, terms=in_use.terms, flattery=in_use.flattery) == in_use
