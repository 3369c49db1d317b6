import errno
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from slr_desktop.analysis.analyse import analyse
from slr_desktop.cli.options import window_parser
from slr_desktop.cli.presets import with_options
from slr_desktop.data.table.editing import write_cells
from slr_desktop.data.table.origin import Reason
from slr_desktop.files.project_format.migrations import migrated
from slr_desktop.files.project_format.project_file import load_project, open_any, save_project
from slr_desktop.project.model import Recency
from slr_desktop.project.project import TypedCases
from slr_desktop.support.errors import Refusal
from tests.support import FIXTURES, assert_holds, mixed_frame, project_of, table_of

PROJECTS = FIXTURES / "projects"
AS_RELEASE_1_GAVE = json.loads((PROJECTS / "format1.json").read_text(encoding="utf-8"))


def cells(table):
    return [[column.name, column.notation, *map(column.show, range(len(table)))] for column in table.columns]


def test_a_project_reopens_whole_without_its_source(write, tmp_path):
    source = write(
        "Tag;Art;x;y\n13.01.2024;=a;1,5;2 kg\n14.01.2024;b;n/a;3 kg\n15.01.2024;b;3;5 "
        "kg\n16.01.2024;;4;7 kg\n17.01.2024;b;9;8 kg\n"
    )
    project = with_options(
        open_any(source), window_parser().parse_args(["--x", "x", "--level", "90", "--weights", "1/x"])
    )
    project = replace(
        project, table=write_cells(project.table, [5], 2, [["7,25", "6"]]), test_table=table_of(x=[1, 2], y=[3, 4])
    )
    project = project.with_rows(excluded=np.array([0, 1, 4])).with_cases(
        inputs={"x": "2,5"}, solve_for="4", listed="1\n2"
    )
    save_project(project, tmp_path / "p.slr")
    source.unlink()

    reopened = load_project(tmp_path / "p.slr")

    assert (cells(reopened.table), cells(reopened.test_table)) == (cells(project.table), cells(project.test_table))
    assert (reopened.model, reopened.cases) == (project.model, TypedCases({"x": "2,5"}, "4", "1\n2"))
    assert reopened.rows.excluded.tolist() == [0, 1, 4]
    assert analyse(reopened).fit.raw.tolist() == analyse(project).fit.raw.tolist()
    with zipfile.ZipFile(tmp_path / "p.slr") as archive:
        assert archive.namelist() == ["project.json", "table.parquet", "test_table.parquet"]
        assert tmp_path.name not in archive.read("project.json").decode()


def test_format_1_opens_to_the_same_numbers():
    """Never remake this fixture: it stands for the files that users have saved."""
    project = load_project(PROJECTS / "format1.slr")
    train = [0, 2, 3, 4, 6, 7, 9]  # seed 42 holds out rows 1 and 8, and row 5 is excluded
    dose, mass = np.arange(1, 11)[train] / 2, np.array([3, 5, 8, 9, 12, 40, 15, 18, 19, 22])[train]
    expected = sm.WLS(mass, sm.add_constant(dose), 1 / dose).fit().params

    assert analyse(project).fit.raw == pytest.approx(list(expected))
    assert [column.show(10) for column in project.table.columns] == ["2024-01-23", "=β", "5,5", "n/a"]
    assert (project.cases.inputs, project.cases.solve_for, project.model.level) == ({"dose": "2,25"}, "10", 90)


@pytest.mark.parametrize("name", AS_RELEASE_1_GAVE)
def test_synthetic_projects_of_release_1_give_its_figures_and_keep_them_when_saved_again(name, fit_json, tmp_path):
    expected = {key: value for key, value in AS_RELEASE_1_GAVE[name].items() if key != "options"}
    assert_holds(fit_json(PROJECTS / name, "--save", tmp_path / "again.slr"), expected)
    assert_holds(fit_json(tmp_path / "again.slr"), expected)
    assert [line.reason for line in load_project(PROJECTS / name).table.origin.left_out] == [
        Reason.ABOVE_THE_TABLE,
        Reason.COMMENT,
    ]


@pytest.mark.parametrize(("version", "message"), [("99.0.0", "newer"), ("1.0.0", "damaged")])
def test_a_setting_that_is_not_known_is_never_ignored(tmp_path, version, message):
    def change(manifest):
        manifest.update(migrated(dict(manifest)), written_by=version)
        for name in ("settings", "inputs", "solve_for", "listed", "listed_are_responses"):
            del manifest[name]
        manifest["model"]["of the future"] = 1

    with pytest.raises(Refusal, match=message):
        load_project(rewritten(tmp_path / "p.slr", change))


def test_a_half_life_by_a_column_that_is_no_predictor_is_damage(tmp_path):
    project = project_of(mixed_frame()).with_model_options(recency=Recency("z", 12))
    save_project(project, tmp_path / "p.slr")
    with pytest.raises(Refusal, match="damaged"):
        load_project(tmp_path / "p.slr")


def rewritten(path, change):
    with zipfile.ZipFile(PROJECTS / "format1.slr") as old, zipfile.ZipFile(path, "w") as new:
        manifest = json.loads(old.read("project.json"))
        change(manifest)
        new.writestr("project.json", json.dumps(manifest))
        new.writestr("table.parquet", old.read("table.parquet"))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format=3), "newer"),
        (lambda manifest: manifest.pop("settings"), "damaged"),
        (lambda manifest: manifest["settings"].update(seed="x"), "damaged"),
        (lambda manifest: manifest["settings"].update(response="gone"), "damaged"),
        (lambda manifest: manifest.update(excluded=[5, 99]), "damaged"),
    ],
)
def test_a_newer_or_inconsistent_file_gets_a_message(tmp_path, change, message):
    with pytest.raises(Refusal, match=message):
        load_project(rewritten(tmp_path / "p.slr", change))


def test_a_cut_or_corrupted_file_gets_a_message(write):
    whole = (PROJECTS / "format1.slr").read_bytes()
    for damaged in (b"", whole[:900], whole[:200] + b"xxxx" + whole[204:], whole[:1500] + b"xxxx" + whole[1504:]):
        with pytest.raises(Refusal, match="damaged"):
            load_project(write(damaged, "p.slr"))


def test_a_full_disk_leaves_the_old_file_whole(write, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("old", "p.slr")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        save_project(project_of(mixed_frame()), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_kill_in_mid_save_leaves_the_old_file_whole(write):
    path = write("old", "p.slr")
    program = (
        "import os, pathlib, sys\n"
        "from slr_desktop.files.project_format import project_file, stored_table\n"
        "project = project_file.load_project(pathlib.Path(sys.argv[1]))\n"
        "stored_table.write = lambda table, stream: (stream.write(b'half' * 9999), os._exit(9))\n"
        "project_file.save_project(project, pathlib.Path(sys.argv[2]))"
    )
    assert subprocess.run([sys.executable, "-c", program, PROJECTS / "format1.slr", path]).returncode == 9
    assert path.read_text() == "old"
