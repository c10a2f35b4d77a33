import json

import duckdb
import pytest
from misreadings.samples import CLEAN, MEANT, NOISY, flagged, rows

from ocrdb.exceptions import InputError
from ocrdb.misreadings import batches
from ocrdb.misreadings.folding import learn_folds


@pytest.fixture(scope="module")
def analysed(new_archive):
    archive = new_archive(CLEAN + NOISY)
    archive.errors()
    return archive


def test_misreadings_get_their_words(analysed):
    found = flagged(analysed)
    assert {term: found.get(term) for term in MEANT} == MEANT
    counts = rows(analysed, "SELECT documents, occurrences FROM error_terms WHERE term = 'govemment'")
    assert counts == [(2, 2)]


def test_words_and_surnames_are_left_alone(analysed):
    assert not flagged(analysed).keys() & {"brzezicki", "okonedo", "harbour", "chairman", "coal"}


def test_kinds_are_told_apart(analysed):
    kinds = {term: rest for term, *rest in rows(analysed, "SELECT term, kind, likely_word FROM error_terms")}
    assert kinds["thecompany"] == ["run-together", "the company"]
    assert kinds["hosp"] == ["split", "hospital"]
    assert kinds["iiltlxq"] == ["garbage", None]
    assert kinds["retum"] == ["misspelling", "return"]


def test_confusions_span_several_characters(analysed):
    confusions = {(seen, meant): n for seen, meant, n in rows(analysed, "SELECT #1, #2, #3 FROM confusions")}
    assert confusions["rn", "m"] == 4
    assert confusions["m", "rn"] == 3


def test_a_plain_client_sees_variants_and_quality(analysed):
    analysed.close()
    with duckdb.connect(analysed.path, read_only=True) as client:
        variants = client.sql("SELECT term, kind FROM word_variants('Company')").fetchall()
        folders = client.sql("SELECT folder, accuracy FROM folder_quality ORDER BY accuracy").fetchall()
    assert variants[0] == ("company", "word")
    assert set(variants[1:]) == {("cornpany", "misspelling"), ("thecompany", "run-together")}
    assert [folder for folder, _ in folders] == ["poor", "good"]
    assert 0.8 < folders[0][1] < 0.97 and folders[1][1] > 0.995


def test_a_second_run_gives_the_same_rows(analysed, cli):
    tables = ["error_terms", "confusions", "page_errors"]
    before = [rows(analysed, f"FROM {table} ORDER BY ALL") for table in tables]
    printed = json.loads(cli("errors", analysed.path, "--json").stdout)
    assert [rows(analysed, f"FROM {table} ORDER BY ALL") for table in tables] == before
    assert printed["error_terms"] == len(flagged(analysed))
    assert printed["commonest_errors"][0]["term"] == "govemment"


def test_the_dictionary_protects_words_and_supplies_them(new_archive, tmp_path):
    archive = new_archive([*CLEAN, *NOISY, {"id": "x", "text": "The company bought some zorbarnide today."}])
    (tmp_path / "words.txt").write_bytes("\ufeffRetum\r\nZorbamide\r\n".encode())
    archive.errors(dictionary=tmp_path / "words.txt")
    found = flagged(archive)
    assert "retum" not in found
    assert found["zorbarnide"] == "zorbamide"


def test_bad_dictionaries_are_named(analysed, tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    for name in ("empty.txt", "missing.txt"):
        with pytest.raises(InputError, match=name):
            analysed.errors(dictionary=tmp_path / name)
    assert flagged(analysed)


def test_french_is_judged_as_french(new_archive):
    text = (
        "Le gouvemement a décidé que les élèves de cette école pourront aussi visiter la bibliothèque "
        "pendant les vacances, mais tous leurs parents sont très inquiets pour leur sécurité "
        "dans une ville sans cœur."
    )
    archive = new_archive([{"id": "lettre", "text": text}])
    assert archive.errors().languages == ["fr"]
    assert flagged(archive) == {"gouvemement": "gouvernement"}


@pytest.mark.parametrize("texts", [[], ["", "?!"], ["これは日本語の文書です。 1987 3.14"]])
def test_nothing_to_judge(new_archive, texts):
    archive = new_archive([{"id": str(number), "text": text} for number, text in enumerate(texts)])
    report = archive.errors()
    assert (report.error_terms, report.estimated_accuracy) == (0, None)


def test_a_small_ingest_is_analysed_alone(new_archive, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_WORDS", 120)
    archive = new_archive(CLEAN + NOISY)
    assert archive.errors().documents_analysed == 8
    (tmp_path / "new.jsonl").write_text(
        json.dumps({"id": "new", "text": "The govemment wrote to the sccretary."})
    )
    archive.ingest(tmp_path / "new.jsonl")
    assert archive.errors().documents_analysed == 1
    assert flagged(archive)["sccretary"] == "secretary"
    assert rows(archive, "SELECT documents FROM error_terms WHERE term = 'govemment'") == [(3,)]
    assert rows(archive, "SELECT error_words FROM document_quality WHERE name = 'new'") == [(2,)]
    assert archive.errors().documents_analysed == 0


def test_folds_come_from_the_training_documents_alone(analysed):
    with analysed.file.read() as db:
        folds = learn_folds(db, "SELECT doc_id FROM document_registry WHERE name <> 'poor/2'")
    folded = dict(zip(*folds.to_pydict().values(), strict=True))
    assert folded["govemment"] == "government"
    assert not folded.keys() & {"cornpany", "retum", "thecompany"}


def test_misspellings_among_a_models_terms(new_archive):
    archive = new_archive([{**row, "subjects": [row["id"][:4]]} for row in CLEAN + NOISY])
    archive.train(model="all", method="rocchio", min_df=1)
    archive.train(model="pruned", method="rocchio", min_df=2)
    assert rows(archive, "SELECT DISTINCT share FROM model_misspellings") == [(None,)]
    archive.errors()
    counts = dict(rows(archive, "SELECT model, misspellings FROM model_misspellings"))
    assert counts["pruned"] == 1 and counts["all"] >= len(MEANT)
    shares = dict(rows(archive, "SELECT name, share FROM document_misspellings WHERE model = 'all'"))
    assert shares["good/0"] == 0 and shares["poor/1"] > 0.2
    weighty = "SELECT subject, likely_word FROM prototype_error_terms WHERE model = 'pruned' AND weight > 0"
    assert rows(archive, weighty) == [("poor", "government")]
