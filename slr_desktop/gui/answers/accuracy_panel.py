"""The five metrics. They are folded away behind R², unless there are test rows to compare."""

from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Fold, caption, describe
from slr_desktop.results.tables.statistics_tables import metrics_table
from slr_desktop.results.wording.glossary import explain

_LONGEST_TITLE = 34


class AccuracyPanel(Fold):
    def __init__(self, document: Document) -> None:
        self.metrics = ResultTableView(document, is_compact=True)
        super().__init__("Accuracy", self.metrics)
        self._document, self._has_test_rows = document, False
        self.toggle.clicked.connect(self._show_title)
        document.opened.connect(self._fold_away)
        document.analysed.connect(self._show_analysis)

    def _fold_away(self) -> None:
        self._has_test_rows = False
        self.set_open(False)
        self.hide()

    def _show_analysis(self) -> None:
        analysis = self._document.analysis
        self.setVisible(analysis is not None)
        if analysis is None:
            return
        self.metrics.show_table(metrics_table(analysis))
        has_test_rows = analysis.test is not None
        if has_test_rows != self._has_test_rows:
            self._has_test_rows = has_test_rows
            self.set_open(has_test_rows)
        self._show_title()

    def _show_title(self) -> None:
        name, r_squared, *_ = self.metrics.table.rows[0]
        titles = (f"{name} {r_squared}, and more", f"{name} {r_squared}")
        fitting = [each for each in titles if len(each) <= _LONGEST_TITLE]
        title = fitting[0] if fitting and not self.is_open else "Accuracy"
        self.toggle.setText(caption(title, _LONGEST_TITLE))
        describe(self.toggle, "Accuracy", explain(name))
