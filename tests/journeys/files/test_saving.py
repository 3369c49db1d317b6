"""Saving, reloading and recovery, where another window or program has a hand in it."""

import os
import shutil
import zipfile

import pytest
from PySide6.QtCore import SIGNAL, QSettings

from slr_desktop.files.project_format.project_file import load_project, open_any, save_project
from slr_desktop.gui.session.dialogs import Button
from slr_desktop.gui.shell.main_window import MainWindow
from tests.journeys.user import BIKES


def first_prices(path):
    return load_project(path).table["price"].cells().numbers[:2].tolist()


def type_price(user, row, text):
    user.return_to_window()
    user.click_cell(row, 1)
    user.type(text)


def save_as(user, name):
    user.answers.append(user.folder / name)
    user.press("Ctrl+Shift+S")
    return user.folder / name


@pytest.mark.parametrize(
    ("answer", "in_first", "in_second"),
    [(Button.Cancel, [77, 24], None), (Button.Save, [77, 24], [21, 88]), (Button.Yes, [21, 88], None)],
)
def test_the_second_window_asks_before_it_replaces_the_firsts_save(new_user, answer, in_first, in_second):
    first = new_user()
    first.open()
    path, other = save_as(first, "p.slr"), first.folder / "other.slr"
    second = new_user()
    second.open(None, "p.slr")
    type_price(first, 0, "77\n")
    first.press("Ctrl+S")
    type_price(second, 1, "88\n")
    second.answers += [answer, other] if in_second else [answer]
    second.press("Ctrl+S")
    assert first_prices(path) == in_first
    assert (first_prices(other) if other.exists() else None) == in_second
    assert second.document.has_unsaved_work == (answer == Button.Cancel)


def test_a_windows_own_quick_saves_ask_nothing(user):
    user.open()
    path = save_as(user, "p.slr")
    type_price(user, 0, "77")
    for _ in range(3):
        user.window.menus.save.trigger()
    user.wait()
    assert first_prices(path) == [77, 24]


def test_reloading_a_reopened_project_says_that_its_edits_are_gone(user):
    user.open()
    type_price(user, 0, "77\n")
    save_as(user, "p.slr")
    user.open(None, "p.slr")
    user.press("F5")
    assert (user.cells(0)[1], user.sees("read afresh")) == ("21", True)


@pytest.mark.parametrize("way", ["rename", "delete", "delete the folder"])
def test_each_new_version_of_the_source_is_offered(user, way):
    (user.folder / "data").mkdir()
    source = user.open(BIKES, "data/bikes.csv")
    for version in range(1, 4):
        new = user.folder / "new.csv"
        BIKES.assign(price=BIKES.price + version).to_csv(new, index=False)
        os.utime(new, (version, version))
        if way == "delete":
            source.unlink()
        elif way == "delete the folder":
            shutil.rmtree(source.parent)
        user.qtbot.wait(30)
        source.parent.mkdir(exist_ok=True)
        new.replace(source)
        user.qtbot.waitUntil(lambda: user.sees("has changed since it was read"))
        user.click("Keep this version")
    (source.parent / "unrelated.txt").write_text("")
    user.qtbot.wait(30)
    assert not user.sees("has changed since it was read")


def test_a_write_protected_file_is_left_alone(user):
    user.open()
    path = save_as(user, "p.slr")
    path.chmod(0o444)
    type_price(user, 0, "77\n")
    user.press("Ctrl+S")
    assert (first_prices(path), user.sees("write-protected"), user.document.has_unsaved_work) == ([21, 24], True, True)


def test_the_window_starts_wherever_its_settings_were_cut_short(user, tmp_path):
    user.open()
    assert user.window.close()
    settings = QSettings()
    settings.sync()
    file = tmp_path / settings.fileName()
    whole = file.read_bytes()
    for length in [*range(0, len(whole), len(whole) // 12), whole.index(b"geometry=") + 9]:
        file.write_bytes(whole[:length])
        window = MainWindow()
        window.welcome_if_idle()
        window.menus.recent.aboutToShow.emit()
        assert window.width() > 300
        window.deleteLater()


@pytest.mark.parametrize("lock", [b"", b"\0" * 40, b"12"])
def test_a_damaged_lock_does_not_hide_a_draft(new_user, write, tmp_path, lock):
    (tmp_path / "drafts").mkdir()
    save_project(open_any(write(BIKES.to_csv(index=False))), tmp_path / "drafts" / "lost.slr")
    write(lock, "drafts/lost.lock")
    user = new_user()
    user.click("Recover")
    assert user.cells(0)[:2] == ["2001", "21"]


class Logout:
    """Stands for the system's session manager, which only Qt can make."""

    def __init__(self, may_ask):
        self.allowsInteraction = lambda: may_ask
        self.is_cancelled = False

    def cancel(self):
        self.is_cancelled = True


@pytest.mark.parametrize(
    ("answer", "kept_in", "is_cancelled"),
    [
        (Button.Save, ["p.slr"], False),
        (Button.Discard, [], False),
        (Button.Cancel, ["draft"], True),
        (None, ["draft"], False),
    ],
)
def test_logging_out_asks_about_unsaved_work(qapp, user, answer, kept_in, is_cancelled):
    assert qapp.receivers(SIGNAL("commitDataRequest(QSessionManager&)")) > 0
    user.open()
    files = {"p.slr": save_as(user, "p.slr"), "draft": user.window.recovery.draft}
    type_price(user, 0, "77")
    user.answers += [answer] if answer else []
    logout = Logout(may_ask=answer is not None)

    user.window.prepare_for_logout(logout)

    assert [name for name, path in files.items() if path.exists() and first_prices(path)[0] == 77] == kept_in
    assert logout.is_cancelled == is_cancelled
    if answer == Button.Discard:
        assert user.window.close()  # and does not ask again


def test_a_shared_project_names_no_other_folder_and_nothing_deleted(user, slr):
    for folder in ("Clients", "shared"):
        (user.folder / folder).mkdir()
    rows = BIKES.assign(secret=BIKES.price**2 + 7000).to_csv(index=False)
    source = user.open(f"Exported from Confidential\n{rows}", "Clients/bikes.csv")
    user.answers.append(source)
    user.menu("Test on a file")
    user.choose("Predict", "price")
    user.choose("From", "secret")
    user.fill("secret", "31337")
    user.column_command(2, "Delete")
    path = save_as(user, "shared/p.slr")

    with zipfile.ZipFile(path) as archive:
        manifest = archive.read("project.json").decode()
    assert [word for word in ("Clients", "secret", "31337", "Confidential") if word in manifest] == []

    user.open(None, "shared/p.slr")
    user.press("F5")  # its owner's settings remember where the source is
    assert user.document.project.table.names == ["year", "price", "secret"]
    assert "never overwritten" in slr("predict", path, shutil.copy(source, user.folder), "-o", source)[2]


def test_a_source_that_is_not_known_here_is_asked_for(user, write):
    (user.folder / "shared").mkdir()
    source = write(BIKES.to_csv(index=False))
    save_project(open_any(source), user.folder / "shared" / "p.slr")
    user.open(None, "shared/p.slr")
    user.answers.append(write("year,price\n1,5\n2,7\n3,9\n", "newer.csv"))
    user.press("F5")
    assert user.read("equation") == "price = 2 × year + 3"


def test_reloading_says_when_it_drops_exclusions(user):
    path = user.open()
    user.click_cell(2, 0)
    user.press("Ctrl+E")
    user.press("F5")
    assert (user.cells(2)[2], user.sees("read afresh")) == ("excluded", False)
    BIKES[::-1].to_csv(path, index=False)
    user.press("F5")
    assert (user.cells(2)[2], user.sees("read afresh, without your exclusions.")) == ("train", True)
