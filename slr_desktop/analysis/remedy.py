"""The next step that goes with a refusal or a finding."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from slr_desktop.model.methods.method import Method
from slr_desktop.project.edits.model_changes import set_method
from slr_desktop.project.edits.row_changes import set_filter
from slr_desktop.project.filters import Filter
from slr_desktop.project.project import Change
from slr_desktop.project.terms.factor import Term
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import Refusal


class Place(Enum):
    """A part of the window that a button can lead to."""

    DATA = auto()
    EXPLORE = auto()
    STATISTICS = auto()
    RESIDUALS = auto()
    COMPARE = auto()
    VALIDATION = auto()
    OWN_LINE = auto()
    WORKING = auto()
    TRAINING = auto()
    OVERFITTING = auto()
    RESAMPLING = auto()
    PREDICT_MANY = auto()
    FORECAST = auto()
    CALIBRATION = auto()
    IMPORT_OPTIONS = auto()


@dataclass(frozen=True, eq=False)
class Remedy:
    """One button: it changes the project, or selects rows, or opens a part of the window."""

    label: str
    change: Change | None = None
    rows: Ints | None = None
    opens: Place | None = None


REVIEW_THE_IMPORT = Remedy("Review", opens=Place.IMPORT_OPTIONS)


def using_method(kind: type[Method]) -> Remedy:
    return Remedy(f"Use {kind.label.lower()}", lambda project: set_method(project, kind))


def by_options(label: str, **changes: Any) -> Remedy:
    return Remedy(label, lambda project: project.with_model_options(**changes))


def by_method_options(label: str, **changes: Any) -> Remedy:
    return Remedy(label, lambda project: project.with_method_options(**changes))


def without_term(term: Term, label: str) -> Remedy:
    return Remedy(f"Fit without {label}", lambda project: project.with_model(project.model.without_term(term)))


def without_predictor(name: str) -> Remedy:
    return Remedy(f"Fit without {name}", lambda project: project.with_model(project.model.without(name)))


def without_filter(dropped: Filter) -> Remedy:
    return Remedy(f"Drop “{dropped.words}”", lambda project: set_filter(project, None, dropped))


class Fixable(Refusal):
    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies
