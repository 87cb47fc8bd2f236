"""Only one job holds a lock, although its file is removed each time that it is let go."""

import errno
import fcntl
import os
from unittest.mock import Mock

import pytest

import slidegroup as sg
from slidegroup.runtime.locks import Busy, locked


def test_a_lock_is_held_once_and_leaves_no_file(tmp_path):
    with locked(tmp_path / "lock"), pytest.raises(Busy), locked(tmp_path / "lock"):
        pass
    assert os.listdir(tmp_path) == []


def test_a_file_that_was_removed_while_we_waited_gives_no_lock(tmp_path, monkeypatch):
    """The second job opens the file. Then the first lets go, and a third takes a new file."""
    first, third, flock = locked(tmp_path / "lock"), locked(tmp_path / "lock"), fcntl.flock

    def after_the_others(*arguments):
        monkeypatch.undo()
        first.__exit__(None, None, None)
        third.__enter__()
        flock(*arguments)

    first.__enter__()
    monkeypatch.setattr(fcntl, "flock", after_the_others)
    with pytest.raises(Busy), locked(tmp_path / "lock"):
        pass
    third.__exit__(None, None, None)


@pytest.mark.filterwarnings("error")
def test_tables_and_rows_do_without_a_lock_where_there_are_none(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    monkeypatch.setattr(fcntl, "flock", Mock(side_effect=OSError(errno.ENOSYS, "no flock")))
    assert sg.depth_table("2x2").radius == 6
    assert len(list(sg.census("swap", "C~", output=tmp_path / "rows.csv"))) == 1
    assert os.listdir(tmp_path) == ["rows.csv"]
