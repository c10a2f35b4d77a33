import subprocess
import sys
import time

import pytest
from web.visiting import rows, texts, tree, visit

from ocrdb.web.access import Access
from ocrdb.web.guard import MAX_REQUEST_BYTES

PAGES = ["/", "/?q=water", "/review", "/quality", "/errors", "/sql", "/export", "/work"]
IDENTIFY = "/oai?verb=Identify"


@pytest.fixture
def one(new_archive):
    with new_archive([{"id": "a", "text": "water mains"}]) as archive:
        yield archive


def test_every_page_of_an_empty_archive_answers(archive):
    client = visit(archive.path)
    for address in PAGES:
        response = client.get(address)
        assert texts(tree(response), "//h1"), address
        assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "no documents yet" in client.get("/review").text
    assert client.get("/documents/1").status_code == 404


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:9000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8765", 200),
        ("rebound.example:8765", 400),
        ("localhost.example", 400),
        ("rebound.example@localhost", 400),
        ("[", 400),
    ],
)
def test_only_this_machines_names_are_answered(reader, host, status):
    assert reader.get("/static/base.css", headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://localhost:3000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"},
    ],
)
def test_another_site_can_neither_read_nor_change(one, headers):
    client = visit(one.path)
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/documents/1/decisions", data={"accept": "x"}, headers=headers).status_code == 403
    assert rows(one, "FROM subject_decisions") == []


def test_a_link_from_another_site_opens_a_page_but_its_form_does_not(reader):
    headers = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert reader.get("/errors", headers=headers).status_code == 200
    assert reader.post("/undo", headers=headers).status_code == 403


def test_a_server_that_others_can_reach_always_has_a_token():
    assert Access.for_binding("127.0.0.1", None, [], []).token is None
    assert len(Access.for_binding("0.0.0.0", "", [], []).token) > 20
    assert len(Access.for_binding("127.0.0.1", None, [], ["scans.example"]).token) > 20


def test_the_token_guards_all_but_the_opened_services(one):
    client = visit(
        one.path,
        "http://scans.example",
        access=Access.for_binding("0.0.0.0", "s3cret", ["oai"], ["scans.example"]),
    )
    for address in [
        *PAGES,
        "/documents/1",
        "/documents/1/files/1",
        "/subjects",
        "/v1/projects",
        "/oai-x",
        "/?token=wrong",
    ]:
        assert client.get(address).status_code == 401, address
    assert client.post("/sql", data={"query": "SELECT 1"}).status_code == 401
    assert client.post("/sign-in", data={"token": "wröng"}).status_code == 401
    assert client.get(IDENTIFY).status_code == 200
    assert client.get("/v1/projects", headers={"authorization": "Bearer s3cret"}).status_code == 200

    response = client.get("/?q=water&token=s3cret")
    assert str(response.url) == "http://scans.example/?q=water"
    assert "s3cret" not in response.history[0].headers["set-cookie"]
    assert client.get("/documents/1").status_code == 200


@pytest.mark.parametrize(
    "back", ["//other.example", "https://other.example", "/\\other.example", "/\r\nx: y"]
)
def test_forms_never_send_people_away(one, back):
    response = visit(one.path).post("/undo", data={"back": back}, follow_redirects=False)
    assert response.headers["location"] == "/"


def test_a_request_past_the_limit_is_refused(reader):
    body = b"query=" + b"x" * MAX_REQUEST_BYTES
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert reader.post("/sql", content=body, headers=headers).status_code == 413
    assert reader.post("/sql", content=iter([body]), headers=headers).status_code == 413


def test_text_names_and_labels_stay_text(new_archive):
    markup = "\"'></textarea></title><script>x</script><img src=x onerror=x>"
    texts = [
        {"id": f"{markup}/{n}", "text": f"water {markup}", "title": markup, "subjects": [markup]}
        for n in "ab"
    ]
    with new_archive(texts) as archive:
        client = visit(archive.path)
        client.post("/documents/1/decisions", data={"authors": markup, "accept": markup})
        pages = [client.get(address) for address in ["/", "/?q=water", "/documents/1?q=script", "/review/2"]]
        pages += [
            client.get(path, params=dict.fromkeys(["q", "text", "query", "scheme"], markup))
            for path in ["/", "/subjects", "/sql", "/documents/1"]
        ]
        pages.append(client.post("/sql", data={"query": 'SELECT text AS "<script>" FROM pages'}))
    for response in pages:
        assert "&lt;script&gt;" in response.text
        assert not tree(response).xpath("//script[not(@src)] | //*[@onerror]")


@pytest.mark.parametrize(
    "address",
    ["/documents/99999999999999999999", "/?page=x", "/review?seen=x", "/documents/1/pages/1/huge.jpg"],
)
def test_a_wrong_address_gets_a_page_that_says_so(reader, address):
    assert texts(tree(reader.get(address), 400), "//*[@role='alert']")


def test_an_idle_server_lets_a_writer_in_and_then_says_it_is_busy(one):
    client = visit(one.path, wait=0.1)
    assert client.get("/").status_code == 200
    time.sleep(1.3)
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print('in', flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, one.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        assert writer.stdout.readline().strip() == b"in"
        assert texts(tree(client.get("/"), 503), "//h1") == ["The archive is busy"]
    assert client.get("/").status_code == 200
