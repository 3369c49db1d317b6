"""Which predictor, if any, says when each row was observed."""

import numpy as np

from slr_desktop.project.guessing.column_roles import Candidate
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import spread_rows

_SAMPLE_ROWS = 2000


@np.errstate(over="ignore", invalid="ignore")
def time_column(project: Project) -> str | None:
    """The first that holds dates, years or period numbers. It looks at a sample, so the window can ask at once."""
    table = project.full_table
    rows = spread_rows(len(table), _SAMPLE_ROWS)
    for factor in project.model.numerics:
        column = table[factor.column]
        if Candidate(column, column.take(rows).numbers, table.position(column.name)).is_time:
            return column.name
    return None
