"""What is said of files that hold no table, and of edits that cannot be made."""

import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from slr_desktop.data.reading.sources import read_again, read_file, read_pasted
from slr_desktop.data.table import editing
from slr_desktop.data.table.categories import categories
from slr_desktop.support.errors import Refusal
from tests.support import table_of


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda table: editing.rename_column(table, 0, "y"), "Each column needs a name of its own, and “y” is taken."),
        (lambda table: editing.rename_column(table, 0, " "), "Each column needs a name of its own, and “” is empty."),
        (
            lambda table: editing.delete_column(editing.delete_column(table, 0), 0),
            "A table needs at least one column. Add another before deleting this one.",
        ),
        (
            lambda table: read_again(replace(table.origin, pasted=None), table.origin.options),
            "Pasted table did not come from a file, so there is nothing to read again.",
        ),
    ],
)
def test_an_edit_that_cannot_be_made(edit, message):
    with pytest.raises(Refusal) as raised:
        edit(read_pasted("x,y\n1,2\n3,5"))
    assert str(raised.value) == message


def test_too_many_values_for_categories_are_counted():
    with pytest.raises(Refusal, match="x has 10,001 different values, too many to use as categories"):
        categories(table_of(x=range(10_001), y=1)["x"])


def test_a_parquet_file_without_columns(tmp_path):
    pd.DataFrame().to_parquet(tmp_path / "t.parquet")
    with pytest.raises(Refusal, match=r"t\.parquet has no columns"):
        read_file(tmp_path / "t.parquet")


def test_a_zip_packed_in_an_unknown_way(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", "x,y\n1,2\n3,5")
        archive.filelist[0].compress_type = 9  # Deflate64, which Windows uses for large files
    with pytest.raises(Refusal, match=r"t\.zip is packed in an unusual way"):
        read_file(tmp_path / "t.zip")
