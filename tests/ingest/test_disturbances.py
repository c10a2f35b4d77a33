import random
import subprocess
import sys
import time

import pytest
from ingest.samples import rows, texts, write_scan

import ocrdb
from benchmarks.common import OCRDB
from benchmarks.crashes import COMMANDS, Trials, contents


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return Trials(tmp_path_factory.mktemp("trials"), scans=1, texts=60)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_killed_command_ends_in_the_same_rows_when_run_again(trials, command):
    trials.disturb(command, "SIGKILL", random.Random(command).uniform(0.5, 0.95))


def test_ctrl_c_and_a_full_disk_lose_nothing(trials):
    trials.disturb("ingest", "Ctrl-C", 0.5)
    assert trials.disturb("compact", "full disk", 0.3)


@pytest.fixture(scope="module")
def scans(tmp_path_factory):
    """A folder, and the rows that it gives."""
    folder = tmp_path_factory.mktemp("scans")
    write_scan(folder / "in" / "long.tif", *(f"Page number {number}" for number in range(30)))
    write_scan(folder / "in" / "short.png", "Annual report")
    ocrdb.connect(folder / "local.duckdb").ingest(folder / "in")
    return folder / "in", contents(folder / "local.duckdb")


def test_two_ingests_at_once(scans, tmp_path):
    folder, expected = scans
    command = [*OCRDB, "ingest", tmp_path / "a.duckdb", folder, "--jobs", "1"]
    both = [subprocess.Popen(command) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert contents(tmp_path / "a.duckdb") == expected
    assert [path.name for path in tmp_path.iterdir()] == ["a.duckdb"]


def test_pages_are_read_and_spooled_while_a_client_holds_the_file(scans, archive):
    """The ingest is killed while it waits, and the next one stores its pages unread."""
    folder, _ = scans
    spool = archive.path.with_name("archive.duckdb.spool")
    hold = "import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); input()"
    pause = (
        "import sys, ocrdb, ocrdb.ingest.reading as reading; check = reading.check_ready\n"
        "archive = ocrdb.connect(sys.argv[1])\n"
        "reading.check_ready = lambda asked: (archive.close(), print(flush=True), input(), check(asked))\n"
        "archive.ingest(sys.argv[2], jobs=1)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", pause, archive.path, folder], **pipes) as ingest:
        ingest.stdout.readline()
        with subprocess.Popen([sys.executable, "-c", hold, archive.path], **pipes) as client:
            client.stdout.readline()
            ingest.stdin.write(b"\n")
            assert f"PID {client.pid}".encode() in ingest.stderr.readline()
            ingest.kill()
            client.communicate(b"\n")
    assert sum(len(path.read_bytes().splitlines()) for path in spool.iterdir()) == 31
    assert archive.ingest(folder).pages_read == 0
    assert texts(archive)["short.png"] == "Annual report"
    assert rows(archive, "SELECT DISTINCT status FROM pages") == [("ok",)]


def test_a_cluster_gives_the_same_archive_though_a_worker_is_killed(scans, tmp_path):
    distributed = pytest.importorskip("distributed")
    folder, expected = scans
    dask = [sys.executable, "-m", "dask"]
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", str(tmp_path / "scheduler.json")]
    processes = [subprocess.Popen([*dask, "scheduler", "--port", "0", *local], **quiet)]
    processes += [
        subprocess.Popen([*dask, "worker", "--nthreads", "1", "--no-nanny", *local], **quiet) for _ in "ab"
    ]
    try:
        with distributed.Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        ingest = subprocess.Popen([*OCRDB, "ingest", tmp_path / "a.duckdb", folder, "--scheduler", address])
        processes.append(ingest)
        while not list(tmp_path.glob("a.duckdb.spool/*")):
            assert ingest.poll() is None
            time.sleep(0.01)
        processes[1].kill()
        assert ingest.wait(120) == 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert contents(tmp_path / "a.duckdb") == expected
