import pytest

from slr_desktop.data.reading.sources import read_file, read_pasted
from slr_desktop.support.errors import Cancelled, Refusal
from slr_desktop.support.progress import watched_by
from tests.support import column_values


def cells(table):
    return [[column.show(row) for column in table.columns] for row in range(len(table))]


@pytest.fixture
def checkpoints():
    """Counts them, and cancels at the one that is asked for."""

    class Watch:
        seen, cancel_at = 0, None

        def __call__(self, share_done):
            self.seen += 1
            if self.seen == self.cancel_at:
                raise Cancelled

    with watched_by(watch := Watch()):
        yield watch


@pytest.mark.parametrize("rows_above", [1, 30_000])
def test_an_unclosed_quote_in_a_large_file_is_refused_with_its_line(write, rows_above):
    path = write("n,x,y\n" + "a,1,2\n" * rows_above + '"b,3,4\n' + "c,12,34.5\n" * 1_600_000)
    with pytest.raises(Refusal, match=r'never closed.*"b,3,4'):
        read_file(path)


def test_the_search_for_a_closing_quote_can_be_cancelled(checkpoints):
    checkpoints.cancel_at = 100
    with pytest.raises(Cancelled):
        read_pasted('n,x,y\na,1,2\n"b,3,4\n' + "c,12,34.5\n" * 50_000)


def test_an_unclosed_quote_before_other_quoted_cells_is_refused():
    with pytest.raises(Refusal, match="quotation mark"):
        read_pasted('n,x,y\na,1,2\n"b,3,4\n' + 'c,1,2\nd,2,4\ne,3,5\n"f, g",12,34.5\n' * 50_000)


@pytest.mark.parametrize("mark", ['"', '""""', "〃"])
def test_a_ditto_mark_is_the_cell_above(mark):
    text = "site,dose,y\nA,5,2.5\n^,^,3.5\n^,10,4.5\nB,^,7\n^,^,9\n".replace("^", mark)
    table = read_pasted(text)
    assert [line[0] for line in cells(table)] == list("AAABB")
    assert (column_values(table, 1), column_values(table, 2)) == ([5, 5, 10, 10, 10], [2.5, 3.5, 4.5, 7, 9])


def test_marks_that_only_look_like_dittos_still_quote():
    table = read_pasted('id,note,y\n1,"\nhello",2\n2,"a\n",3\n3,",",5\n4,b,7\n')
    assert cells(table) == [["1", "hello", "2"], ["2", "a", "3"], ["3", ",", "5"], ["4", "b", "7"]]


@pytest.mark.parametrize(
    "text",
    [
        '"x,y,note"\n"1,2.5,a"\n"2,3.5,""b, c"""\n"3,4,d"\n',
        'x,y,note\n1,2.5,a\n"2,3.5,""b, c"""\n3,4,d\n',
        '"x,y,note";;\n"1,2.5,a";;\n"2,3.5,""b, c""";;\n"3,4,d";;\n',
    ],
)
def test_whole_lines_in_quotes(text):
    assert cells(read_pasted(text)) == [["1", "2.5", "a"], ["2", "3.5", "b, c"], ["3", "4", "d"]]


def test_one_quoted_column_of_decimal_commas_stays_one_column():
    assert column_values(read_pasted('"Gewicht"\n"1,5"\n"2,25"\n"3,5"\n'), 0) == [1.5, 2.25, 3.5]
