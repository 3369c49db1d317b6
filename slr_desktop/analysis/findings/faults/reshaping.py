"""The changes of shape that are worth trying on a curve, a fan or lopsided misses."""

import math
from collections.abc import Iterator
from functools import partial

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics import shapes
from slr_desktop.project.edits.model_changes import set_degree, set_log
from slr_desktop.project.project import Change
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.errors import Refusal

_MOST_COMPARED_COEFFICIENTS = 50
_HIGHEST_DEGREE = 4


def other_shapes(analysis: Analysis, curved: str) -> Iterator[Remedy]:
    """`curved` names the predictor that bends, if any one does."""
    for shape in _better_shapes(analysis):
        yield Remedy(f"Try {shape.name.lower()}", shape.applied_to)
    factor = analysis.model.factors.get(curved)
    if isinstance(factor, Numeric):
        yield from _unless_compared(analysis, Remedy(f"Take the log of {curved}", _logging(curved)))
        for degree in range(factor.degree + 1, _HIGHEST_DEGREE + 1):
            bend = partial(set_degree, name=curved, degree=degree)
            yield from _unless_compared(analysis, Remedy(f"Let {curved} bend more", bend))
    yield from _logging_the_response(analysis)


def logs(analysis: Analysis) -> Iterator[Remedy]:
    if not analysis.design.response.logged:
        yield from (Remedy("Take logs", shape.applied_to) for shape in _better_shapes(analysis) if shape.log_y)
        yield from _logging_the_response(analysis)


def _logging(name: str) -> Change:
    return partial(set_log, name=name, log=True)


def _logging_the_response(analysis: Analysis) -> Iterator[Remedy]:
    name = analysis.design.response.name
    return _unless_compared(analysis, Remedy(f"Take the log of {name}", _logging(name)))


def _compared(analysis: Analysis) -> list[shapes.Trial]:
    is_narrow = analysis.fit.basis.size <= _MOST_COMPARED_COEFFICIENTS
    return shapes.compare_shapes(analysis) if is_narrow and analysis.design.measured else []


def _better_shapes(analysis: Analysis) -> list[shapes.Shape]:
    """As the table of shapes ranks them, so that the two agree."""
    trials, current = _compared(analysis), shapes.shape_of(analysis.project)
    best = shapes.best_shape(trials)
    if best is None or best.shape is current:
        return []
    usable = [trial for trial in trials if not trial.obstacle]
    to_beat = next((trial.score for trial in usable if trial.shape is current), math.inf)
    better = [trial for trial in usable if trial.score < to_beat]
    return [trial.shape for trial in sorted(better, key=lambda trial: (trial is not best, trial.score))]


def _unless_compared(analysis: Analysis, remedy: Remedy) -> Iterator[Remedy]:
    """The table of shapes has the last word on those that it lists."""
    assert remedy.change
    try:
        shape = shapes.shape_of(remedy.change(analysis.project))
    except Refusal:
        return
    if all(trial.shape is not shape for trial in _compared(analysis)):
        yield remedy
