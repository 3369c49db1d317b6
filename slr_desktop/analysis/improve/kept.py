"""The kept models and the one in use, side by side."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, analyse, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.improve.sample import miss_of, sample_of
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.project.edits.improving import use_model
from slr_desktop.project.model import Model
from slr_desktop.support.arrays import spread_rows
from slr_desktop.support.errors import Refusal

_MOST_SHARED_ROWS = 50_000


@dataclass(frozen=True)
class Rival:
    model: Model
    rows: int = 0  # fitted
    error: float = math.nan
    problem: str = ""  # why it cannot be fitted to today's rows


@dataclass(frozen=True)
class Comparison:
    rivals: list[Rival]
    shared_rows: int = 0
    shared_errors: list[float] | None = None  # on the rows that all of them fit, where those are not each one's own


@derived
def comparison(analysis: Analysis) -> Comparison:
    project = analysis.project
    rivals, is_shared = [], np.ones(len(project.table), bool)
    for model in dict.fromkeys([*project.kept, analysis.model]):
        try:
            other = analysis if model == analysis.model else analyse(use_model(project, model))
        except Refusal as refusal:
            rivals.append(Rival(model, problem=str(refusal)))
        else:
            rivals.append(Rival(model, other.fit.rows, typical_miss(other)))
            is_shared &= other.data.rows.sets == int(RowSet.TRAIN)
    shared = np.flatnonzero(is_shared)
    if all(rival.problem or rival.rows == len(shared) for rival in rivals):
        return Comparison(rivals)
    names = [name for rival in rivals if not rival.problem for name in rival.model.columns]
    sample = sample_of(project, names, shared[spread_rows(len(shared), _MOST_SHARED_ROWS)])
    errors = [math.nan if rival.problem else miss_of(rival.model, sample) for rival in rivals]
    return Comparison(rivals, len(shared), errors)
