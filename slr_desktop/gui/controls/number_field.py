"""A field for a setting that is a number. A spin box would turn 0.001 into 0."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.parsing.values import parse
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import describe
from slr_desktop.gui.widgets.fields import Field
from slr_desktop.project.project import Project
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted


@dataclass(frozen=True)
class Setting:
    """A number in the project, and the way to change it."""

    owner: Callable[[Project], object]
    name: str
    change: Callable[..., Project]

    def of(self, project: Project) -> float | None:
        """None also where the owner in use has no such setting."""
        value: float | None = getattr(self.owner(project), self.name, None)
        return value


def of_model(name: str) -> Setting:
    return Setting(lambda project: project.model, name, Project.with_model_options)


def of_method(name: str) -> Setting:
    return Setting(lambda project: project.model.method, name, Project.with_method_options)


def of_split(name: str) -> Setting:
    return Setting(lambda project: project.rows.split, name, Project.with_split)


def typed_number(text: str) -> float:
    """NaN where it is none."""
    return float(parse(strings([text.strip().removesuffix("%")]), Notation())[0])


class NumberField(Field):
    def __init__(
        self, document: Document, setting: Setting, name: str, explanation: str, *, whole: bool = False, blank: str = ""
    ) -> None:
        """`blank` says what an empty field means, for a setting that may be None."""
        super().__init__(placeholderText=blank)
        self._document, self._setting, self._whole = document, setting, whole
        self._may_be_blank = bool(blank)
        describe(self, name, explanation)
        self.editingFinished.connect(self._commit)
        document.project_changed.connect(self._show_project)

    def _commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            name = self.accessibleName().lower()
            self._document.edit(
                f"Change {name}", lambda project: self._setting.change(project, **{self._setting.name: self._value()})
            )
            self._show_project()
            if self.hasFocus():
                self.selectAll()  # ready for the next value to try

    def _value(self) -> float | None:
        if self._may_be_blank and not self.text().strip():
            return None
        value = typed_number(self.text())
        if math.isnan(value) or (self._whole and value % 1):
            wanted = "whole number" if self._whole else "number"
            raise Refusal(f"{self.accessibleName()} takes a {wanted}, and {quoted(self.text())} is not one.")
        return int(value) if self._whole else value

    def _show_project(self) -> None:
        value = self._setting.of(self._document.project)
        if not self.isModified():
            self.setText("" if value is None else f"{value:.12g}")
