"""A forecast as a table: in full for copying and export, and rounded for the terminal and the report."""

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.batch import answer_notation
from slr_desktop.analysis.prediction.cases import followers
from slr_desktop.analysis.prediction.forecast import Forecast
from slr_desktop.analysis.prediction.ranges import RangeKind
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table, unique_names
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.tables.shown_cells import shown_cell
from slr_desktop.results.wording.answers import BASES
from slr_desktop.support.formatting import listing

ANSWER_COLUMNS = 3


def forecast_columns(analysis: Analysis, ahead: Forecast) -> Table:
    time, response = analysis.design.predictors[ahead.timeline.predictor], analysis.design.response
    level, found = f"{analysis.model.level:g}%", ahead.predictions
    time_name, *names = unique_names([time.name, f"forecast {response.name}", f"{level} low", f"{level} high"])
    columns = [Column.of(time_name, time.notation, Cells.of_numbers(ahead.moments))]
    for name, values in zip(names, (found.value, found.low, found.high), strict=True):
        columns.append(Column.of(name, answer_notation(response), Cells.of_numbers(values)))
    return Table(tuple(columns), analysis.project.table.origin)


def forecast_table(analysis: Analysis, ahead: Forecast) -> ResultTable:
    table = forecast_columns(analysis, ahead)
    rows = [
        [shown_cell(column, row, is_result=at > 0) for at, column in enumerate(table.columns)]
        for row in range(len(table))
    ]
    title = f"The next {ahead.timeline.cadence.in_words(len(table))}"
    return ResultTable(title, table.names, rows, forecast_note(analysis, ahead))


def forecast_note(analysis: Analysis, ahead: Forecast) -> str:
    design = analysis.design
    time = design.predictors[ahead.timeline.predictor].name
    moving = {time, *(each.name for each in followers(analysis, time))}
    pairs = zip(design.variables, ahead.case.values, strict=True)
    held = [f"{each.name} = {each.describe(value, exactly=True)}" for each, value in pairs if each.name not in moving]
    notes = [f"At {listing(held)}."] if held else []
    if analysis.inference:
        notes.append(BASES[RangeKind(ahead.predictions.kinds[-1])])
    return " ".join(notes)
