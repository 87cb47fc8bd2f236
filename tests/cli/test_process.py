"""What only a whole process shows: signals, pipes, terminals and imports."""

import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import slidegroup as sg
from slidegroup.cli import terminal

COMMAND = [sys.executable, "-m", "slidegroup"]
SHOW_CURSOR, HIDE_CURSOR = b"\x1b[?25h", b"\x1b[?25l"


@pytest.fixture(autouse=True)
def no_command_outlives_its_test():
    before = set(psutil.Process().children())
    yield
    for child in set(psutil.Process().children()) - before:
        child.kill()


def on_a_terminal(*arguments, until, **environment):
    """Start a command, and read its standard error from a terminal until some text shows."""
    screen, device = pty.openpty()
    child = subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=device,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"} | environment,
    )
    os.close(device)
    shown = b""
    while until not in shown:
        shown += os.read(screen, 4096)
    return child, screen, shown


def imports_of(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments],
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1)
    return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "until"),
    [
        (["solve", str(sg.scramble("6x6", seed=1)), "--method", "optimal"], b"million a second"),
        (["depth", "2x6", "--metric", "multi", "--threads", "1"], b"Depth"),
    ],
)
def test_long_work_shows_progress_and_stops_at_ctrl_c(arguments, until):
    child, screen, shown = on_a_terminal(*arguments, until=until, NO_COLOR="1")
    child.send_signal(signal.SIGINT)
    assert child.wait(timeout=30) == 130
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"\x1b[38;" not in shown
    assert shown.count(b"slidegroup: interrupted") == 1
    assert shown.rfind(SHOW_CURSOR) > shown.rfind(HIDE_CURSOR)


def test_ctrl_c_is_heard_while_waiting_for_input():
    child = subprocess.Popen(
        [*COMMAND, "check", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    )
    # More than a pipe holds, so the write returns only once the command is reading.
    child.stdin.write(b" " * 200_000)
    child.stdin.flush()
    time.sleep(0.1)
    child.send_signal(signal.SIGINT)
    assert child.wait(timeout=30) == 130
    assert child.stderr.read() == b"slidegroup: interrupted\n"


def test_the_process_does_not_end_while_another_thread_reports_ctrl_c():
    script = """if True:
        import os, threading, time
        from slidegroup.cli import terminal

        def slowly(message, note=terminal.note):
            begun.set()
            time.sleep(0.05)
            note(message)

        begun, terminal.note = threading.Event(), slowly
        terminal.interrupted.set()
        threading.Thread(target=terminal.complain, args=["interrupted"]).start()
        begun.wait()
        terminal.complain("interrupted")
        os._exit(130)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"slidegroup: interrupted\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["scramble", "15", "--count", "1000000"],
        ["check", "8", "867254301\n" * 5000],
        ["census", "swap", "EFz_\n" * 20_000],
        ["census", "swap", "EFz_\n" * 20_000, "--output", "/dev/stdout"],
    ],
)
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    child = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.readline()
    child.stdout.close()
    assert (child.wait(timeout=60), child.stderr.read()) == (0, b"")


def test_census_rows_come_out_while_the_input_waits():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "census", "swap", "-", "--json"], **pipes) as child:
        for graph, name in (b"EFz_", b"A5"), (b"G?zTb_", b"PSL(3,2)"):
            child.stdin.write(graph + b"\n")
            child.stdin.flush()
            assert name in child.stdout.readline()
    assert child.returncode == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "arguments", [["group", "m13"], ["census", "swap", "C~"], ["census", "swap", "EFz_\n" * 20_000]]
)
def test_output_that_cannot_be_written_gets_one_message(arguments, unbuffered):
    with open("/dev/full", "w") as full:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(
            [*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, env=environment, timeout=90
        )
    assert done.returncode == 2
    assert done.stderr == b"slidegroup: input or output: No space left on device\n"


def test_a_batch_whose_write_fails_is_not_written_again(monkeypatch):
    tries = []

    def fail_once(*lines):
        tries.append(lines)
        if len(tries) == 1:
            raise OSError("no space, for a moment")

    monkeypatch.setattr(terminal, "say", fail_once)
    with pytest.raises(OSError, match="no space"), terminal.saying_in_batches() as say:
        say("row")
        assert any(tries or time.sleep(0.02) for _ in range(3000))
    assert tries == [("row",)]


def test_play_opens_a_browser_and_stops_at_ctrl_c():
    child = subprocess.Popen(
        [*COMMAND, "play", "8", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"BROWSER": "echo"},
    )
    printed, opened = child.stdout.readline(), child.stdout.readline()
    child.send_signal(signal.SIGINT)
    assert child.wait(timeout=30) == 130
    assert printed == opened != b""
    assert child.stderr.read().splitlines()[1:] == [b"slidegroup: interrupted"]


def test_an_ascii_terminal():
    done = subprocess.run(
        [
            *COMMAND,
            "depth",
            "graph:\N{GREEK SMALL LETTER ALPHA}-b,b-c,c-\N{GREEK SMALL LETTER ALPHA}",
        ],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"###" in done.stdout
    assert done.stdout.isascii()


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["check", "m13", "(1 2)(3 4)"],
        ["apply", "swap:cube", "[0,1,0]"],
        ["check", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"],
        ["group", "32x32"],
    ],
)
def test_quick_commands_import_nothing_heavy(arguments):
    imported = imports_of(*arguments)
    assert "click" in imported
    assert not imported & {"numpy", "numba", "networkx", "igraph", "starlette", "rich", "pydantic"}


def test_igraph_does_not_bring_matplotlib():
    imported = imports_of("symmetry", "swap:tetrahedron")
    assert "igraph" in imported
    assert "matplotlib.artist" not in imported


def test_a_plot_still_has_matplotlib(tmp_path):
    subprocess.run([*COMMAND, "depth", "2x2", "--plot", tmp_path / "plot.svg"], check=True)
    assert "<svg" in (tmp_path / "plot.svg").read_text()
