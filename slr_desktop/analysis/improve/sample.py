"""Some rows of a project as a project of their own, so that any models can be scored on the very same rows."""

import math
from collections.abc import Iterable
from dataclasses import replace

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.project.edits.improving import use_model
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import Refusal


def sample_of(project: Project, names: Iterable[str], rows: Ints) -> Project:
    """It has those columns only, and no filter, split or formula."""
    table, wanted = project.full_table, set(names)
    taken = [each.holding(each.take(rows).without_unused_labels()) for each in table.columns if each.name in wanted]
    return Project(replace(table, columns=tuple(taken)), project.model, categorical=project.categorical)


def miss_of(model: Model, sample: Project) -> float:
    """NaN if it cannot be fitted. Descent is judged by where it is going."""
    if isinstance(model.method, GradientDescent):
        model = replace(model, method=LeastSquares())
    try:
        return typical_miss(analyse(use_model(sample, model)))
    except Refusal:
        return math.nan
