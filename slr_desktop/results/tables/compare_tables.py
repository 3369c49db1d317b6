"""The tables that set models side by side: Improve's steps, the columns that it may use, and the kept models."""

import math
from dataclasses import replace
from functools import partial

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.improve.columns import MOST_COLUMNS, Obstacle
from slr_desktop.analysis.improve.improve import Improvement
from slr_desktop.analysis.improve.kept import comparison
from slr_desktop.analysis.improve.suggestion import Suggestion
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.project.edits.improving import forget_model, keep_model, set_barred, take_step, use_model
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.results.wording.improving import AFTER_A_SEARCH, cost_in_rows, nothing_better
from slr_desktop.results.wording.model_words import model_in_words
from slr_desktop.support.formatting import UNDEFINED, count, number

_TYPICALLY = "Typically off by"
_WHAT_IS_TRIED = "Improve tries logs, powers, other columns, groups, crosses and seasons, by least squares."
_IN_USE = "in use"
_OBSTACLES = {
    Obstacle.BARRED: "barred",
    Obstacle.NEAR_COPY: "all but gives the answer away",
    Obstacle.IDENTIFIER: "looks like an identifier",
    Obstacle.UNCERTAINTY: "looks like an uncertainty",
    Obstacle.REPLICATE: "belongs to the replicates",
    Obstacle.FROM_THE_RESPONSE: "is the response in another form",
    Obstacle.MANY_CATEGORIES: "has too many different values",
    Obstacle.MOSTLY_EMPTY: "is mostly empty",
    Obstacle.CONSTANT: "never varies",
    Obstacle.UNREADABLE: "cannot be read as it stands",
    Obstacle.NOT_IN_THE_TEST_FILE: "is not in the test file",
}
_CAN_BE_ALLOWED = (Obstacle.BARRED, Obstacle.NEAR_COPY, Obstacle.IDENTIFIER, Obstacle.UNCERTAINTY, Obstacle.REPLICATE)


def step_tables(analysis: Analysis, found: Improvement) -> list[ResultTable | Paragraph]:
    titled = {"Improve, from the same inputs": found.same_inputs, "Improve, with more columns": found.more_columns}
    tables = [steps_table(analysis, each, title) for title, each in titled.items() if each]
    if not tables:
        return [Paragraph(f"{nothing_better(found)} {_WHAT_IS_TRIED}", "Improve")]
    method = "Each miss is measured on unseen rows, and allows for what the search gained by luck."
    return [*tables, Paragraph(f"{method} {AFTER_A_SEARCH}")]


def steps_table(analysis: Analysis, suggestion: Suggestion, title: str) -> ResultTable:
    size, steps = analysis.design.response.describe_size, suggestion.steps
    rows = [[f"Start with {model_in_words(steps[0].model)}", size(steps[0].error, 3), ""]]
    rows += [[step.words, size(step.error, 3), ""] for step in steps[1:]]
    actions, in_use = {}, None
    for index, step in enumerate(steps):
        if step.model == analysis.model:
            in_use, rows[index][-1] = index, _IN_USE
        else:
            actions[index] = Remedy("Stop here" if index else "Go back", partial(take_step, model=step.model))
    note = ""
    if suggestion.rows_lost:
        note = f"{cost_in_rows(suggestion.gappy, suggestion.rows_lost)}. Every step is scored on the others."
    return ResultTable(title, ["Step", _TYPICALLY, ""], rows, note, strong_row=in_use, actions=actions, wraps=True)


def columns_table(analysis: Analysis, found: Improvement) -> ResultTable | None:
    if len(found.columns) < 2:
        return None
    used = {name for each in found.suggestions for name in each.model.predictors}
    used.update(analysis.model.predictors)
    rows, actions = [], {}
    for index, (name, obstacle) in enumerate(found.columns.items()):
        use = "used" if name in used else "not needed"
        rows.append([name, _OBSTACLES[obstacle] if obstacle else use, ""])
        if obstacle is None:
            actions[index] = Remedy("Bar", partial(set_barred, name=name, is_barred=True))
        elif obstacle in _CAN_BE_ALLOWED:
            actions[index] = Remedy("Allow", partial(set_barred, name=name, is_barred=False))
    note = "Bar a column that you will not know when you predict."
    if len(found.columns) >= MOST_COLUMNS:
        note += f" Only the first {MOST_COLUMNS} columns are searched."
    return ResultTable("Columns for Improve", ["Column", "", ""], rows, note, text_columns=2, actions=actions)


def kept_table(analysis: Analysis) -> ResultTable:
    compared, project = comparison(analysis), analysis.project
    shared = compared.shared_errors
    rows, actions, side_actions = [], {}, {}
    for index, rival in enumerate(compared.rivals):
        errors = [rival.error, *([shared[index]] if shared else [])]
        words = ". ".join(filter(None, [model_in_words(rival.model), rival.problem]))
        fitted = UNDEFINED if rival.problem else number(rival.rows)
        is_in_use = rival.model == analysis.model
        misses = [_miss(analysis, rival.model.response.column, error) for error in errors]
        rows.append([words, fitted, *misses, "", _IN_USE if is_in_use else ""])
        if not is_in_use:
            actions[index] = Remedy("Use this", partial(use_model, model=rival.model))
        forget = Remedy("Forget", partial(forget_model, model=rival.model))
        side_actions[index] = forget if rival.model in project.kept else Remedy("Keep", keep_model)
    header = ["Model", "Rows", _TYPICALLY, *(["On shared rows"] if shared else []), "", ""]
    note = "" if project.kept else "Keep a model to compare it with the next ones that you try."
    if shared:
        note = f"They fit different rows, so compare them on the {count(compared.shared_rows, 'row')} that they share."
    in_use = [rival.model for rival in compared.rivals].index(analysis.model)
    return ResultTable(
        "Kept models", header, rows, note, strong_row=in_use, actions=actions, side_actions=side_actions, wraps=True
    )


def _miss(analysis: Analysis, response: str, error: float) -> str:
    if math.isnan(error):
        return UNDEFINED
    own = analysis.design.response
    return replace(own, notation=analysis.project.full_table[response].notation).describe_size(error, 3)
