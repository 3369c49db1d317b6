"""What each tab and the terminal hold, as lists of sections."""

from collections.abc import Iterable
from contextlib import suppress

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.verdict import verdict
from slr_desktop.analysis.improve.improve import improvement
from slr_desktop.analysis.prediction.cases import Case, typed_case
from slr_desktop.analysis.prediction.predict import predict_case
from slr_desktop.analysis.prediction.ranges import RangeKind
from slr_desktop.results.charts import split_charts
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.residual_charts import residual_charts
from slr_desktop.results.laboratory.uncertainties import chi_squared_table
from slr_desktop.results.tables import check_tables, compare_tables, statistics_tables
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.results.wording import answers, sentences
from slr_desktop.results.wording.equation import equation
from slr_desktop.results.wording.meaning import meaning
from slr_desktop.support.errors import Refusal

Section = ResultTable | Paragraph | Chart


def statistics(analysis: Analysis) -> list[ResultTable]:
    makers = (
        statistics_tables.coefficient_table,
        statistics_tables.effects_table,
        statistics_tables.groups_table,
        statistics_tables.model_table,
        chi_squared_table,
        statistics_tables.terms_table,
    )
    return [table for make in makers if (table := make(analysis))]


def statistics_page(analysis: Analysis) -> list[Section]:
    textbook = None
    with suppress(Refusal):  # the prediction box says what is wrong
        textbook = answers.textbook_table(analysis, typed_case(analysis))
    model = Paragraph(f"{equation(analysis)}\n{sentences.fitted_rows(analysis)}", "The fit")
    return [model, *statistics(analysis), statistics_tables.metrics_table(analysis), *filter(None, [textbook])]


def other_ranges(analysis: Analysis, case: Case | None) -> list[ResultTable]:
    """The textbook's, where the prediction has another kind."""
    if case is None or predict_case(analysis, case).kinds[0] == RangeKind.TEXTBOOK:
        return []
    return list(filter(None, [answers.textbook_table(analysis, case)]))


def residuals(analysis: Analysis) -> list[Section]:
    return [*residual_charts(analysis), *filter(None, [check_tables.checks_table(analysis)])]


def compare(analysis: Analysis) -> list[Section]:
    found = improvement(analysis)
    others = [
        compare_tables.kept_table(analysis),
        compare_tables.columns_table(analysis, found),
        check_tables.shapes_table(analysis),
        check_tables.unseen_table(analysis),
    ]
    return [*compare_tables.step_tables(analysis, found), *filter(None, others)]


def validation(analysis: Analysis) -> list[Section]:
    return [*split_charts.train_and_test(analysis), split_charts.seed_chart(analysis)]


def summary(
    analysis: Analysis, answered: Iterable[ResultTable | Paragraph], said: Iterable[str], *, checked: bool
) -> list[ResultTable | Paragraph]:
    """What `slr fit` prints."""
    found = "\n".join(f"- {text}" for text in said)
    checks = filter(None, [check_tables.checks_table(analysis), check_tables.unseen_table(analysis)]) if checked else ()
    return [
        Paragraph(f"{equation(analysis)}\n{verdict(analysis).text}\n{meaning(analysis)}"),
        *([Paragraph(found, "Findings")] if found else []),
        Paragraph("\n".join(filter(None, [sentences.fitted_rows(analysis), sentences.descent_outcome(analysis)]))),
        *answered,
        statistics_tables.metrics_table(analysis),
        *statistics(analysis),
        *checks,
    ]
