"""When a model can serve as a calibration, and the range of standards that it is fitted to."""

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.filters import Between, Filter
from slr_desktop.project.guessing.time_column import time_column
from slr_desktop.project.project import Project

_OF_STANDARDS = (
    r"conc\w*|konz\w*|standards?|std|nominal|spiked?|analyte|calibr\w*|molarity|ppm|ppb|[µμunpm]mol"
    r"|(?:[µμunpm]?g|[µμunpm]?mol|i?u|cfu|copies) ?/ ?[µμumd]?l"
)
_OF_READINGS = r"abs|absorbance|od|od\d{3}|a\d{3}|peak area|peak height|fluorescence|rfu|rlu"


def calibrated_column(project: Project) -> str | None:
    """The predictor, if it is the only one and an amount: no date, year or category."""
    model, table = project.model, project.full_table
    if len(model.terms) != 1 or not model.numerics or not model.response.column or model.recency:
        return None
    (name,) = model.predictors
    are_numbers = all(table[each].kind is Kind.NUMBER for each in (name, model.response.column))
    is_time = time_column(project) is not None and not name_says(name, _OF_STANDARDS)
    return name if are_numbers and not is_time and not table[name].notation.is_labelled else None


def is_calibration(project: Project) -> bool:
    """Whether it is evidently used as one, so that its figures belong in a report unasked."""
    if (name := calibrated_column(project)) is None:
        return False
    is_named_so = name_says(name, _OF_STANDARDS) or name_says(project.model.response.column, _OF_READINGS)
    return is_named_so or bool(project.cases.unknowns.strip())


def without_fitted_range(project: Project) -> Project:
    return project.with_rows(filters=tuple(each for each in project.rows.filters if not _is_range(each, project)))


def set_fitted_range(project: Project, low: float | None, high: float | None) -> Project:
    """An ordinary filter, in place of any other range of the predictor. None leaves an end open."""
    (name,) = project.model.predictors
    notation, filters = project.full_table[name].notation, without_fitted_range(project).rows.filters
    start, stop = ("" if end is None else values.show(end, notation) for end in (low, high))
    return project.with_rows(filters=(*filters, Between(name, start, stop)) if start or stop else filters)


def _is_range(each: Filter, project: Project) -> bool:
    return isinstance(each, Between) and each.column in project.model.predictors
