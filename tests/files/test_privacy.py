import zipfile

import numpy as np
import pytest

from slr_desktop.data.reading.sources import read_again, read_file, read_pasted
from slr_desktop.data.table.editing import clear_cells, keep_rows, write_cells
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.files.project_format.project_file import load_project, save_project
from slr_desktop.project.edits.changes import new_project
from tests.support import column_values, table_of


def saved_manifest(project, path):
    save_project(project, path)
    with zipfile.ZipFile(path) as archive:
        return archive.read("project.json").decode()


@pytest.mark.parametrize("other", ["Clients/other.csv", "Others/data.csv"])
@pytest.mark.parametrize("sheet", [None, "Clients/data.csv"])
def test_the_folders_in_a_zip_are_not_kept_and_its_table_is_found_again(tmp_path, other, sheet):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(other, "x,y\n1,2\n2,3\n")
        archive.writestr("Clients/data.csv", "x,y\n1,5\n2,7\n3,8\n")
    project = new_project(read_file(tmp_path / "all.zip", ImportOptions(sheet=sheet)))
    assert "Clients" not in saved_manifest(project, tmp_path / "p.slr")
    origin = load_project(tmp_path / "p.slr").table.origin
    assert column_values(read_again(origin, origin.options), 1) == [5, 7, 8]


@pytest.mark.parametrize(
    ("cells", "deleted", "shown"),
    [
        (["731.25[a]", "2", "3", "4", "5"], "731.25", "2"),
        (["Week 731", "Week 732", "Week 733", "Week 734", "Week 735"], "731", "Week 732"),
        (["1987/88", "1988/89", "1989/90", "1990/91", "1991/92"], "1987", "1988/89"),
    ],
)
def test_a_deleted_cell_does_not_live_on_as_an_example(tmp_path, cells, deleted, shown):
    table = table_of(x=cells, y=[1, 4, 6, 11, 12])
    project = new_project(keep_rows(table, np.arange(5) > 0))
    assert deleted not in saved_manifest(project, tmp_path / "p.slr")
    assert load_project(tmp_path / "p.slr").table["x"].show(0) == shown


@pytest.mark.parametrize(
    "remove",
    [
        lambda table: keep_rows(table, np.arange(4) > 0),
        lambda table: clear_cells(table, {0: np.arange(4) == 0}),
        lambda table: write_cells(table, [0], 0, [[table["x"].show(3)]]),
    ],
    ids=["deleted", "cleared", "typed over"],
)
@pytest.mark.parametrize(
    ("cells", "is_still_in_doubt"),
    [
        (["7,319", "2,125", "3,500", "4,250"], True),
        (["7,319", "2", "3", "4"], False),
        (["07/03/1987", "02/05/2021", "11/04/2022", "06/09/2024"], True),
        (["07/03/1987", "02/02/2021", "04/04/2022", "09/09/2024"], False),
    ],
)
def test_a_deleted_cell_does_not_live_on_as_the_one_in_doubt(tmp_path, remove, cells, is_still_in_doubt):
    table = read_pasted("x\ty\n" + "".join(f"{cell}\t{row * row}\n" for row, cell in enumerate(cells)))
    assert table["x"].in_doubt == cells[0]
    assert cells[0] not in saved_manifest(new_project(remove(table)), tmp_path / "p.slr")
    column = load_project(tmp_path / "p.slr").table["x"]
    assert cells[0] not in column.stored.labels()
    assert column.in_doubt in (cells[1:] if is_still_in_doubt else [""])
    assert np.isnan(column.stored.numbers[-1]) == is_still_in_doubt
