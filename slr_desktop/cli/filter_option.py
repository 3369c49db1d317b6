"""--where, and its tests."""

import argparse
from collections.abc import Callable
from typing import Any

from slr_desktop.project.filters import Between, Containing, Filter, OneOf
from slr_desktop.support.formatting import quoted

FILTER_TESTS: dict[str, Callable[[str, str], Filter]] = {
    "is": lambda column, value: OneOf(column, (value,)),
    "is-not": lambda column, value: OneOf(column, (value,), is_kept=False),
    "contains": Containing,
    "above": lambda column, value: Between(column, low=value, includes_low=False),
    "below": lambda column, value: Between(column, high=value, includes_high=False),
    "at-least": lambda column, value: Between(column, low=value),
    "at-most": lambda column, value: Between(column, high=value),
}


class AppendWhere(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        if values[1] not in FILTER_TESTS:
            raise argparse.ArgumentError(self, f"{quoted(values[1])} is not one of {', '.join(FILTER_TESTS)}")
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), values])
