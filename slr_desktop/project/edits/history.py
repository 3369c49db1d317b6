"""Undo and redo. Projects are immutable, so a step is just the project as it was."""

from collections.abc import Iterator
from dataclasses import dataclass

from slr_desktop.project.project import Project

MOST_STEPS = 1000
MOST_BYTES = 512 * 1024**2  # beyond what the newest project holds


@dataclass(frozen=True)
class _Step:
    name: str
    project: Project
    arrays: dict[int, int]  # bytes by identity, as versions share most of theirs


class History:
    def __init__(self, project: Project) -> None:
        self._steps = [_Step("", project, dict(_arrays(project)))]
        self._at = 0
        self._displaced: list[_Step] = []  # what could be redone before the newest step
        self._may_continue = False

    @property
    def project(self) -> Project:
        return self._steps[self._at].project

    @property
    def undo_name(self) -> str:
        """Empty when there is nothing to undo."""
        return self._steps[self._at].name if self._at else ""

    @property
    def redo_name(self) -> str:
        return self._steps[self._at + 1].name if self._at + 1 < len(self._steps) else ""

    def push(self, name: str, project: Project, *, merges: bool = False) -> None:
        """With `merges`, a run of steps with one name is undone together, as when a value is typed.

        A run that ends where it began leaves no step.
        """
        continues = merges and self._may_continue and name == self.undo_name and not self.redo_name
        if continues and project.is_like(self._steps[self._at - 1].project):
            self._drop_newest()
            return
        if not continues:
            self._displaced = self._steps[self._at + 1 :]
        self._may_continue = True
        previous = self._steps[self._at]
        arrays = previous.arrays if project.has_cells_of(previous.project) else dict(_arrays(project))
        first_replaced = self._at if continues else self._at + 1
        self._steps[first_replaced:] = [_Step(name, project, arrays)]
        del self._steps[: -MOST_STEPS - 1]
        if arrays is not previous.arrays:
            self._forget_what_is_too_large()
        self._at = len(self._steps) - 1

    def undo(self) -> None:
        if self.undo_name:
            self._at -= 1

    def redo(self) -> None:
        if self.redo_name:
            self._at += 1

    def _drop_newest(self) -> None:
        self._steps[self._at :] = self._displaced
        self._at -= 1
        self._displaced, self._may_continue = [], False

    def _forget_what_is_too_large(self) -> None:
        seen, extra = set(self._steps[-1].arrays), 0
        for back, step in enumerate(reversed(self._steps)):
            new = step.arrays.keys() - seen
            extra += sum(step.arrays[identity] for identity in new)
            seen |= new
            if extra > MOST_BYTES and back > 1:  # the last edit can always be undone
                del self._steps[:-back]
                return


def _arrays(project: Project) -> Iterator[tuple[int, int]]:
    yield id(project.rows.excluded), project.rows.excluded.nbytes
    for table in project.tables:
        for column in table.columns:
            cells = column.stored
            number_bytes = 8 * len(cells) if cells.has_numbers else 0
            text_bytes = 4 * len(cells) + cells.texts.nbytes if cells.has_text else 0
            yield id(cells), number_bytes + text_bytes
