"""Input past a stated limit is refused in a process that has too little memory to take it in."""

import gzip
import re
import resource
import socket
import subprocess
import sys

from ocrdb.readers.ocr_xml import LARGEST_FILE

MEMORY_CAP = 1600 * 2**20


def capped(*words):
    return subprocess.Popen(
        [sys.executable, "-m", "ocrdb", *map(str, words)],
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
    )


def test_xml_and_tables_past_their_limits_are_named_and_the_rest_is_read(archive, tmp_path):
    (tmp_path / "deep.xml").write_text("<alto>" + "<a>" * 100_000)
    with (tmp_path / "large.xml").open("w") as large:
        large.write("<alto>")
        large.truncate(LARGEST_FILE + 1)
    (tmp_path / "packed.xml.gz").write_bytes(gzip.compress(b"<alto>") + gzip.compress(b"<a/>" * 2**18) * 2000)
    with (tmp_path / "one-line.jsonl").open("w") as table:
        table.write('{"text": "')
        table.truncate(2 * MEMORY_CAP)
    (tmp_path / "sound.txt").write_text("An ordinary letter")

    process = capped("ingest", archive.path, tmp_path, "--jobs", 1)
    _, messages = process.communicate()

    assert process.returncode == 1
    assert "Traceback" not in messages
    for name in ("deep.xml", "large.xml", "packed.xml.gz", "one-line.jsonl"):
        assert re.search(rf"{name}: .*limit", messages), messages
    assert list(archive.sql("SELECT text FROM pages WHERE status = 'ok'").text) == ["An ordinary letter"]


def test_the_server_refuses_an_endless_request(archive):
    with capped("serve", archive.path, "--port", 0) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            with socket.create_connection(("127.0.0.1", port)) as connection:
                connection.sendall(
                    b"POST /v1/projects/default/suggest-batch HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                    b"Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n"
                )
                connection.sendall((b"100000\r\n" + b" " * 2**20 + b"\r\n") * 21)
                connection.settimeout(60)
                assert connection.recv(100).startswith(b"HTTP/1.1 413")
        finally:
            server.terminate()
