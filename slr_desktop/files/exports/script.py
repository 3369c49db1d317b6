"""A short pandas and statsmodels script that reproduces the fit, with its cleaned data beside it.

Users' text enters the script only through `repr`, and never in a comment.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.design import INTERCEPT_NAME, MOST_HALVINGS
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.laboratory.chi_squared import chi_squared
from slr_desktop.data.parsing.dates import show_date
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.table import unique_names
from slr_desktop.files.atomic import check_replaceable, protect_sources, write_text
from slr_desktop.files.exports.script_data import ScriptData, script_data
from slr_desktop.files.exports.spreadsheets import write_table
from slr_desktop.model.methods.bisquare import M_TUNING
from slr_desktop.model.methods.robust import Robust
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.formulas.expression import Constant, Expression, Operation, Reference
from slr_desktop.project.formulas.spelling import Spelling
from slr_desktop.project.model import Uncertainty
from slr_desktop.results.formats.as_text import spreadsheet_cell
from slr_desktop.results.wording.sentences import has_robust_errors
from slr_desktop.results.wording.written_sum import WrittenSum, round_centres
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted

_SCRIPT = '''\
"""Reproduces a fit made in SLR Desktop. Needs pandas and statsmodels.

The data file holds the rows that were used. Skipped rows: {skipped}. Excluded rows: {excluded}.
Durations are in seconds. Any limits are those of the coefficients: it gives no range for a prediction.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

data = pd.read_csv(Path(__file__).with_name({file!r}), dtype={dtypes!r}, keep_default_na=False, na_values=[""])
{preparation}train = data[{set_name!r}] == "train"

X = pd.DataFrame(index=data.index)
{columns}
y = {response}
weights = {weights}
{recency}sizes = X[train].abs().max()  # columns of very different sizes would be taken for redundant
{method}
print(coefficients.to_string(float_format="{{:.15g}}".format))
errors = data[{response_name!r}] - {fitted}
for name, part in errors.groupby(data[{set_name!r}]):
    print(f"{{name}} RMSE {{np.sqrt(np.mean(part**2)):.15g}}")
'''

_LEAST_SQUARES = """
fit = sm.WLS(y[train], X[train] / sizes, weights[train]).fit(method="qr"{robust})
coefficients = fit.params / sizes
limits = fit.conf_int({alpha:.10g}).div(sizes, axis="rows").set_axis(["low", "high"], axis="columns")
print(pd.DataFrame({{"std. error": fit.bse / sizes, "t": fit.tvalues, "p": fit.pvalues}}).join(limits))
"""

_CHI_SQUARED = """print(f"chi-squared {fit.ssr:.15g}, reduced {fit.scale:.15g}")
"""
_STANDARD_UNCERTAINTY = {
    Uncertainty.STANDARD: "{stated}",
    Uncertainty.VARIANCE: "np.sqrt({stated})",
    Uncertainty.PERCENT: "{stated} / 100 * {y}",
    Uncertainty.FRACTION: "{stated} * {y}",
}

_ALL_ROWS_AT_ONCE = """\
ZZ, Zy = (Z.T * share) @ Z, (Z.T * share) @ target  # a step needs only these two averages of the rows
for epoch in range({epochs}):
    w -= {rate!r} * 2 * (ZZ @ w - Zy)
"""

_IN_BATCHES = """\
random = np.random.default_rng({plan.seed})
for epoch in range({epochs}):
    order = random.permutation(len(Z))
    for rows in np.split(order, range({plan.batch_size}, len(Z), {plan.batch_size})):
        misses = (Z[rows] @ w - target[rows]) * share[rows] * len(Z)
        w -= {rate!r} * 2 * misses @ Z[rows] / len(rows)
"""

_DESCENT = """
# Gradient descent.
A, share = X[train].to_numpy(float), (weights[train] / weights[train].sum()).to_numpy()
centre, scale = np.zeros(A.shape[1]), np.ones(A.shape[1])
{scaling}Z, target = (A - centre) / scale, y[train].to_numpy()
w = {start}
{steps}\
w /= scale
w[0] -= centre @ w
coefficients = pd.Series(w, X.columns)
"""


_ROBUST = """
# The robust line. Its scale comes from a random search, so this starts from what was found and reweights from there.
scale, coefficients = {scale!r}, pd.Series({start!r}, X.columns)
for _ in range(200):
    misses = (y - X @ coefficients) * np.sqrt(weights) / scale
    shares = sm.robust.norms.TukeyBiweight({tuning!r}).weights(misses[train].to_numpy())
    coefficients = sm.WLS(y[train], X[train] / sizes, weights[train] * shares).fit().params / sizes
"""


def data_path(script_path: Path) -> Path:
    return script_path.with_name(f"{script_path.stem}_data.csv")


def write_script(analysis: Analysis, path: Path) -> None:
    for each in (path, data_path(path)):
        protect_sources(each, analysis.project)
        check_replaceable(each)
    data = script_data(analysis)
    script = _script(analysis, data, data_path(path).name)
    write_table(data.table, data_path(path))
    write_text(path, script)


class _Python(Spelling):
    times = " * "
    minus = "-"

    def __init__(self, data: ScriptData) -> None:
        super().__init__()
        self._categories = data.categories

    def constant(self, constant: Constant) -> str:
        if constant.kind is Kind.DATE:
            return f"pd.Timestamp({show_date(constant.value)!r})"
        return f"({constant.value!r})" if constant.value < 0 else repr(float(constant.value))

    def reference(self, reference: Reference) -> str:
        return _column(reference.name)

    def template(self, operation: Operation) -> str:
        return operation.python

    def power(self, text: str, power: int) -> str:
        return f"{text} ** {power}"

    def is_level(self, expression: Expression, value: float, name: str) -> str:
        if isinstance(expression, Reference) and expression.name in self._categories:
            return f"({_column(self._categories[expression.name])} == {spreadsheet_cell(name)!r}).astype(float)"
        return f"({self.spell(expression)} == {value!r}).astype(float)"


def _script(analysis: Analysis, data: ScriptData, file: str) -> str:
    design, spelling = analysis.design, _Python(data)
    centres = _centres(analysis)
    names = design.column_names
    if centres:
        names = [design.spell(product, design.spelling, centres) or INTERCEPT_NAME for product in design.columns]
    values = [design.spell(product, spelling, centres) or "1.0" for product in design.columns]
    response = _column(design.response.name)
    dtypes = {
        spreadsheet_cell(each.name): "float" if each.kind is Kind.NUMBER else "str" for each in data.table.columns
    }
    return _SCRIPT.format(
        skipped=analysis.data.rows.count(RowSet.SKIPPED),
        excluded=analysis.data.rows.count(RowSet.EXCLUDED),
        file=file,
        dtypes=dtypes,
        preparation="".join(f"{line}\n" for line in _preparation(analysis, data, spelling)),
        set_name=spreadsheet_cell(data.table.names[-1]),
        columns="\n".join(f"X[{name!r}] = {value}" for name, value in zip(unique_names(names), values, strict=True)),
        response=f"np.log({response})" if design.response.logged else response,
        response_name=spreadsheet_cell(design.response.name),
        weights=_weights(analysis),
        recency=_recency(analysis, spelling),
        method=_method(analysis, centres),
        fitted="np.exp(X @ coefficients)" if design.response.logged else "X @ coefficients",
    )


def _weights(analysis: Analysis) -> str:
    if (weights := analysis.model.weights) is None:
        return "pd.Series(1.0, data.index)"
    stated, response = _column(weights.column), _column(analysis.design.response.name)
    if weights.uncertainty is None:
        return stated if weights.exponent == 1 else f"{stated} ** {weights.exponent}"
    sigma = _STANDARD_UNCERTAINTY[weights.uncertainty].format(stated=stated, y=response)
    if analysis.design.response.logged:
        return f"({sigma} / {response}) ** -2  # the uncertainty of ln(y) is that of y, over y"
    return f"({sigma}) ** -2  # from the uncertainties"


def _preparation(analysis: Analysis, data: ScriptData, spelling: Spelling) -> Iterator[str]:
    if words := filters_in_words(analysis.project.rows.filters):
        yield f"print({f'Rows where {words}'!r})"
    for column in data.table.columns:
        if column.kind is Kind.DATE:
            yield f'{_column(column.name)} = pd.to_datetime({_column(column.name)}, format="ISO8601")'
    for column in data.computed:
        if column.expression:
            yield f"{_column(column.name)} = {spelling.spell(column.expression)}"


def _recency(analysis: Analysis, spelling: Spelling) -> str:
    if (time := analysis.design.recent_by) is None:
        return ""
    latest = spelling.constant(Constant(time.high, time.kind))
    age = f"({latest} - {_column(time.name)})" + (".dt.total_seconds()" if time.kind is Kind.DATE else "")
    halvings = f"({age} / {analysis.design.halving!r}).clip(0, {MOST_HALVINGS})"
    return f"weights = weights * 0.5 ** {halvings}  # recent rows count for more\n"


def _centres(analysis: Analysis) -> dict[int, float]:
    """The path of a descent depends on where its powers and crosses are centred. A solution only needs one nearby."""
    basis, descent = analysis.fit.basis, analysis.descent
    if descent is None:
        return round_centres(basis)
    if not descent.scaling:
        return {}
    multiplied = {part.source for product in basis.columns if len(product) > 1 for part in product}
    exact = {source: basis.centres[source] for source in multiplied if basis.centres[source]}
    return round_centres(basis) | exact


def _method(analysis: Analysis, centres: dict[int, float]) -> str:
    method, descent = analysis.model.method, analysis.descent
    if descent:
        scaling = "scale = np.sqrt(share @ (A - centre) ** 2)\n"
        if analysis.model.intercept:
            scaling = f"centre[1:] = share @ A[:, 1:]\n{scaling}"
        loop = _IN_BATCHES if descent.plan.batch_size else _ALL_ROWS_AT_ONCE
        steps = loop.format(epochs=descent.epochs_run, rate=float(descent.learning_rate), plan=descent.plan)
        first = f"np.array({descent.weights[0].tolist()!r})" if descent.plan.start else "np.zeros(Z.shape[1])"
        return _DESCENT.format(scaling=scaling if descent.scaling else "", start=first, steps=steps)
    if analysis.fitted.is_least_squares:
        robust = ', cov_type="HC3", use_t=True' if has_robust_errors(analysis) else ""
        fitting = _LEAST_SQUARES.format(robust=robust, alpha=1 - analysis.model.level / 100)
        return fitting + _CHI_SQUARED if chi_squared(analysis) else fitting
    if isinstance(method, Robust):
        # Where most rows lie exactly on the line, any scale that parts them from the others will do.
        scale = analysis.inference.scatter if analysis.inference else 1e-7 * float(np.ptp(analysis.data.train.y))
        start = list(WrittenSum.about(analysis.fit, centres).coefficients.values())
        return _ROBUST.format(scale=scale, start=start, tuning=M_TUNING)
    raise Refusal(f"There is no script for the method {quoted(method.label)}.")


def _column(name: str) -> str:
    return f"data[{spreadsheet_cell(name)!r}]"
