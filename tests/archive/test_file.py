import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import ocrdb
from ocrdb.exceptions import ArchiveBusy, ArchiveError, QueryError

ROWS = [{"id": "a", "text": "alpha beta", "subjects": ["x"]}, {"id": "b", "text": "=beta\x1b[2J"}]
HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); input()"


def test_a_newer_format_is_refused(archive, cli):
    archive.sql("UPDATE archive_info SET format_version = 99", write=True)
    result = cli("status", archive.path)
    assert result.exit_code == 1
    assert "newer ocrdb" in result.stderr


@pytest.mark.parametrize("content", [b"", b"file,subject\na,b\n", b"SQLite format 3\0" + bytes(5000)])
def test_another_file_is_refused_and_left_alone(cli, tmp_path, content):
    path = tmp_path / "labels.csv"
    path.write_bytes(content)
    (tmp_path / "a.txt").write_text("alpha")
    result = cli("ingest", path, tmp_path / "a.txt")
    assert (result.exit_code, path.read_bytes()) == (1, content)
    assert "labels.csv" in result.stderr


def test_only_ingest_creates_an_archive(tmp_path):
    with pytest.raises(ArchiveError, match="no such archive"):
        ocrdb.connect(tmp_path / "typo.duckdb").status()
    duckdb.connect(tmp_path / "other.duckdb").close()
    with pytest.raises(ArchiveError, match="not an ocrdb archive"):
        ocrdb.connect(tmp_path / "other.duckdb").status()
    assert [path.name for path in tmp_path.iterdir()] == ["other.duckdb"]


def test_views_of_another_release_are_refreshed(archive):
    archive.sql("DROP VIEW term_counts; UPDATE archive_info SET definitions = 'older'", write=True)
    assert archive.sql("FROM term_counts").empty


def test_sql_changes_nothing_unless_asked_and_a_failed_write_is_undone(new_archive):
    archive = new_archive(ROWS)
    with pytest.raises(QueryError, match="--write"):
        archive.sql("DELETE FROM pages")
    with pytest.raises(QueryError, match="nowhere"):
        archive.sql("DELETE FROM pages; FROM nowhere", write=True)
    assert len(archive.sql("FROM pages")) == 2


def test_output_keeps_text_as_text(new_archive, cli):
    path = new_archive(ROWS).path
    query = "SELECT text, 'nan'::DOUBLE AS n FROM pages WHERE doc_id = 2"
    assert "=beta\\x1b[2J" in cli("sql", path, query).stdout
    assert cli("sql", path, query, "--csv").stdout.splitlines()[1].startswith("'=beta")
    assert json.loads(cli("sql", path, "--json", input=query).stdout) == [{"text": "=beta\x1b[2J", "n": None}]


def test_a_writer_waits_for_a_client_and_names_it(archive, monkeypatch):
    monkeypatch.setattr("ocrdb.archive.locking._QUIET_SECONDS", 0)
    named = threading.Event()
    monkeypatch.setattr("ocrdb.archive.locking.log.warning", lambda *_: named.set())
    command = [sys.executable, "-c", HOLD, archive.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        with pytest.raises(ArchiveBusy, match=f"PID {client.pid}"):
            ocrdb.connect(archive.path, wait=0).sql("CREATE TABLE mine (x INT)", write=True)
        with ThreadPoolExecutor(1) as thread:
            writing = thread.submit(archive.sql, "CREATE TABLE mine AS SELECT 1 AS x", write=True)
            assert named.wait(30) and not writing.done()
            client.communicate(b"\n")
            writing.result()
    assert list(archive.sql("FROM mine").x) == [1]


def test_threads_read_and_write_at_once(archive):
    archive.sql("CREATE TABLE mine (x INT)", write=True)

    def work(number):
        if number % 3 == 0:
            archive.sql("INSERT INTO mine VALUES (?)", [number], write=True)
        return len(archive.sql("FROM mine"))

    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(work, range(24))) == 8


def test_check_finds_what_is_broken(new_archive, cli):
    archive = new_archive(ROWS)
    assert cli("status", archive.path, "--check").exit_code == 0
    archive.sql(
        "DELETE FROM document_registry WHERE name = 'a'; INSERT INTO postings FROM postings", write=True
    )
    result = cli("status", archive.path, "--check")
    assert result.exit_code == 1
    assert "rows of pages with an unknown doc_id: 1" in result.stdout
    assert "postings do not add up" in result.stdout


def test_compact_gives_space_back_and_keeps_the_users_own_tables(new_archive):
    archive = new_archive(ROWS)
    archive.sql("CREATE TABLE big AS SELECT uuid() FROM range(400000)", write=True)
    archive.sql("CREATE TABLE mine AS SELECT 2 AS doc_id; CREATE VIEW my_view AS FROM mine", write=True)
    archive.sql("CREATE TABLE last AS SELECT uuid() FROM range(130000)", write=True)
    archive.sql("DROP TABLE big", write=True)
    archive.remove("b")
    before, after = archive.compact()
    assert after < before - 4_000_000
    assert list(archive.sql("FROM my_view").doc_id) == [2]
    assert sorted(archive.sql("FROM terms").term) == ["alpha", "beta"]
    assert archive.check() == []
    assert [path.name for path in archive.path.parent.iterdir() if "duckdb" in path.name] == [
        "archive.duckdb"
    ]


def test_help_loads_no_heavy_library():
    code = (
        "import sys, ocrdb.cli; print([m for m in ('duckdb', 'numpy', 'PIL', 'pyarrow') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("write", [False, True])
def test_work_larger_than_memory_spills_to_disk(archive, monkeypatch, write):
    archive.close()
    monkeypatch.setattr("ocrdb.archive.file.MEMORY_LIMIT", "40MB")
    query = "CREATE TEMP TABLE big AS SELECT hash(range) FROM range(8000000); FROM duckdb_temporary_files()"
    assert len(archive.sql(query, write=write))
