import tracemalloc
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import write_cells
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.project.edits import changes, history
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project

ROWS = 1_000_000


def large_history():
    columns = tuple(Column.of(name, Notation(), Cells.of_numbers(np.arange(ROWS, dtype=float))) for name in "xy")
    return history.History(Project(Table(columns, Origin("large")), Model.line("y", "x")))


def test_a_hundred_cell_edits_cost_less_than_one_column():
    steps = large_history()
    tracemalloc.start()
    for row in range(100):
        steps.push("Edit", replace(steps.project, table=write_cells(steps.project.table, [row], 1, [["-1"]])))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < ROWS * 8
    assert steps.project.table["y"].cells().numbers[98:102].tolist() == [-1, -1, 100, 101]


def test_steps_that_copy_the_table_are_forgotten_oldest_first(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 40_000_000)
    steps = large_history()
    for _ in range(6):
        steps.push("Delete", changes.delete_rows(steps.project, np.arange(len(steps.project.table)) == 0))
    while steps.undo_name:
        steps.undo()
    assert len(steps.project.table) == ROWS - 4


def test_a_run_that_ends_where_it_began_leaves_no_step_and_the_next_does_not_join_an_older_one():
    steps = large_history()
    steps.push("Type", steps.project.with_cases(solve_for="1"))
    steps.push("Type", steps.project.with_cases(solve_for="12"))
    for text in ("1", "13"):
        steps.push("Type", steps.project.with_cases(solve_for=text), merges=True)
    undone = []
    while steps.undo_name:
        undone.append(steps.project.cases.solve_for)
        steps.undo()
    assert undone == ["13", "1"]
