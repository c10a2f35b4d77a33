import socket
import threading

import pytest
import uvicorn
from annif_client import AnnifClient
from catalog.records import change, rows
from fastapi import FastAPI
from fastapi.testclient import TestClient
from lxml import etree
from sickle import Sickle

from ocrdb.api import Archive
from ocrdb.catalog.oai import Repository
from ocrdb.web import annif, oai

LIST = "verb=ListRecords&metadataPrefix=oai_dc"
ERRORS = {
    "": "badVerb",
    "verb=junk": "badVerb",
    "verb=Identify&verb=Identify": "badVerb",
    "verb=Identify&extra=%00": "badArgument",
    "verb=GetRecord&metadataPrefix=oai_dc": "badArgument",
    "verb=ListRecords&metadataPrefix=a b": "badArgument",
    f"{LIST}&from=2002-02-31": "badArgument",
    f"{LIST}&from=2002-02-05&until=2002-02-06T05:35:00Z": "badArgument",
    f"{LIST}&from=2003-01-01&until=2002-01-01": "badArgument",
    f"{LIST}&resumptionToken=junk": "badArgument",
    "verb=ListRecords&resumptionToken=junk": "badResumptionToken",
    "verb=ListSets&resumptionToken=W10": "badResumptionToken",
    "verb=ListIdentifiers&metadataPrefix=ead": "cannotDisseminateFormat",
    "verb=GetRecord&metadataPrefix=oai_dc&identifier=invalid%22id%3C%25": "idDoesNotExist",
    "verb=ListMetadataFormats&identifier=oai:ocrdb:x": "idDoesNotExist",
    f"{LIST}&until=1999-01-01": "noRecordsMatch",
    f"{LIST}&set=default:none": "noRecordsMatch",
}


def app_for(archive):
    app = FastAPI()
    app.include_router(oai.router)
    app.include_router(annif.router)
    app.state.archive, app.state.oai = Archive(archive.path), Repository(page_size=20)
    return app


@pytest.fixture
def client(classified):
    with TestClient(app_for(classified)) as opened:
        yield opened


@pytest.fixture
def url(classified, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app_for(classified), log_level="error"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def error_of(reply):
    assert reply.status_code == 200 and reply.headers["content-type"].startswith("text/xml")
    return etree.XML(reply.content).find("{*}error").get("code")


def test_sickle_harvests_everything_and_then_only_what_changed(classified, url):
    change(classified, "UPDATE document_registry SET changed_at = '2026-01-01 10:00:00.5'")
    ids = dict(rows(classified, "SELECT name, 'oai:ocrdb:' || record_id FROM documents"))
    harvester = Sickle(f"{url}/oai")
    records = list(harvester.ListRecords(metadataPrefix="oai_dc", until="2026-01-01T10:00:00Z"))
    assert sorted(each.header.identifier for each in records) == sorted(ids.values())
    assert records[0].metadata["subject"] == ["wheat"] and records[0].header.setSpecs == ["default:wheat"]

    classified.accept("t00", "Rye & oats")
    classified.confirm_authors("t01", ["Ann Roe"])
    classified.remove("t02")
    changes = Sickle(f"{url}/oai", http_method="POST").ListRecords(
        **{"metadataPrefix": "marc21", "from": "2026-01-02"}
    )
    assert [(each.header.identifier, each.deleted) for each in changes] == [
        (ids["t00"], False),
        (ids["t01"], False),
        (ids["t02"], True),
    ]

    specs = {each.setName: each.setSpec for each in harvester.ListSets()}
    members = harvester.ListIdentifiers(metadataPrefix="mods", set=specs["Rye & oats"])
    assert [header.identifier for header in members] == [ids["t00"]]


def test_a_set_leaves_out_rejected_and_doubtful_subjects(classified, client):
    change(classified, "UPDATE model_predictions SET probability = 0.5")
    classified.reject("t00", "wheat")
    reply = client.get("/oai?verb=ListIdentifiers&metadataPrefix=oai_dc&set=default:wheat")
    assert reply.text.count("<header>") == 13


def test_each_error_has_its_code(classified, archive, client):
    assert {query: error_of(client.get(f"/oai?{query}")) for query in ERRORS} == ERRORS
    [(record_id,)] = rows(classified, "SELECT record_id FROM documents WHERE name = 't00'")
    classified.remove("t00")
    assert (
        error_of(client.get(f"/oai?verb=ListMetadataFormats&identifier=oai:ocrdb:{record_id}"))
        == "noMetadataFormats"
    )
    assert error_of(TestClient(app_for(archive)).get("/oai?verb=ListSets")) == "noSetHierarchy"
    assert client.post("/oai", content="x" * 100_000).status_code == 413


def test_replies_are_valid(classified, client, validate):
    [(record_id,)] = rows(classified, "SELECT record_id FROM documents WHERE name = 't00'")
    classified.remove("t00")
    queries = [*ERRORS, "verb=Identify", "verb=ListSets", "verb=ListMetadataFormats"]
    queries.append(f"verb=GetRecord&metadataPrefix=mods&identifier=oai:ocrdb:{record_id}")
    queries += [f"verb=ListRecords&metadataPrefix={prefix}" for prefix in ("oai_dc", "marc21", "mods")]
    for query in queries:
        validate(client.get(f"/oai?{query}").content)


def test_a_harvester_sees_no_path_of_this_machine(archive, tmp_path):
    (tmp_path / "a.txt").write_text("words")
    archive.ingest(tmp_path / "a.txt")
    reply = TestClient(app_for(archive)).get("/oai?verb=ListRecords&metadataPrefix=marc21")
    assert 'tag="856"' in reply.text and tmp_path.name not in reply.text


def test_annif_client_gets_the_subjects_of_classify_text(classified, url):
    annif_client = AnnifClient(api_base=f"{url}/v1/")
    assert annif_client.api_info["title"] == "Annif REST API"
    assert [project["project_id"] for project in annif_client.projects] == ["default"]
    assert annif_client.get_project("default")["is_trained"]
    text = "the captain shipped steel ingot cargo"
    expected = rows(classified, f"SELECT subject, probability FROM classify_text('{text}') ORDER BY rank")
    results = annif_client.suggest("default", text)
    assert [result["label"] for result in results] == [subject for subject, _ in expected]
    assert [result["score"] for result in results] == pytest.approx([score for _, score in expected])
    assert results[0]["uri"] == f"urn:ocrdb:subject:default:{expected[0][0]}"
    [batch] = annif_client.suggest_batch("default", [{"text": text, "document_id": "d"}], limit=1)
    assert batch["document_id"] == "d" and [result["uri"] for result in batch["results"]] == [
        results[0]["uri"]
    ]
    assert len(annif_client.suggest("default", text, threshold=expected[-1][1] * 1.01)) < len(expected)
    with pytest.raises(ValueError, match="not found"):
        annif_client.suggest("absent", text)


def test_annif_problem_replies(client):
    suggest = "/v1/projects/default/suggest"
    replies = [
        (404, client.get("/v1/projects/absent")),
        (404, client.get("/v1/nothing")),
        (400, client.post(suggest, data={"limit": "1"})),
        (400, client.post(suggest, json={"text": "ship"})),
        (400, client.post(suggest, data={"text": "ship", "threshold": "2"})),
        (400, client.post(suggest, data={"text": "ship", "language": "xx"})),
        (400, client.post(f"{suggest}-batch", content="[" * 100_000)),
        (400, client.post(f"{suggest}-batch", json={"documents": [{"text": "ship"}] * 33})),
        (403, client.post("/v1/projects/default/learn", json=[])),
    ]
    for status, reply in replies:
        assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
        assert reply.json().keys() == {"type", "title", "status", "detail"}
