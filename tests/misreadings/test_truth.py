import json

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from misreadings.samples import rows

from ocrdb.exceptions import InputError
from ocrdb.misreadings.truth import compare, plain

TEXTS = [
    {"id": "box1/a.tif", "text": "The rnodern\nworld", "truth": "The modern world"},
    {"id": "box2/a.tif", "text": "world modern The", "truth": "The modern world"},
    {"id": "box2/b.tif", "text": "caf\u00e9", "truth": "cafe\u0301"},
]
RATES = "SELECT name, character_error_rate, word_error_rate, unordered_word_error_rate FROM true_error_rates"
texts = st.text("ab é.\n", max_size=150).map(plain)


@pytest.fixture
def archive(new_archive, monkeypatch):
    monkeypatch.setattr("ocrdb.misreadings.update.update_errors", lambda *_: 0)  # tested elsewhere, and slow
    return new_archive(TEXTS)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@given(texts, texts.filter(bool))
def test_rates_agree_with_jiwer(text, truth):
    errors = compare(text, truth)
    assert errors.character_errors / errors.characters == pytest.approx(jiwer.cer(truth, text))
    assert errors.word_errors / errors.words == pytest.approx(jiwer.wer(truth, text))
    assert errors.unordered_word_errors <= errors.word_errors


def test_a_table_serves_as_truth(archive, tmp_path):
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in TEXTS))
    assert archive.errors(truth=tmp_path / "pairs.jsonl").transcribed == 3
    rates = {name: rest for name, *rest in rows(archive, RATES)}
    assert rates["box1/a.tif"] == pytest.approx([2 / 16, 1 / 3, 1 / 3])
    assert rates["box2/a.tif"][1:] == pytest.approx([2 / 3, 0])
    assert rates["box2/b.tif"] == [0, 0, 0]
    assert ("rn", "m", 1, 1) in rows(archive, "FROM true_confusions")


def test_files_match_by_their_path(archive, tmp_path):
    write(tmp_path, {"box1/a.gt.txt": b"\xef\xbb\xbfThe rnodern world\r\n", "box3/b.txt": b"other"})
    archive.errors(truth=tmp_path)
    assert rows(archive, RATES) == [("box1/a.tif", 0, 0, 0)]


def test_ambiguous_and_unreadable_transcriptions_are_reported(archive, tmp_path, cli):
    write(tmp_path, {"a.txt": b"The modern world", "b.txt": b"caf\xe9", "box1/a.txt": b"The modern world"})
    result = cli("errors", archive.path, "--truth", tmp_path)
    assert result.exit_code == 1
    assert "box1/a.tif, box2/a.tif" in result.stderr and "b.txt" in result.stderr
    assert [name for name, *_ in rows(archive, RATES)] == ["box1/a.tif"]


def test_truth_for_other_documents_is_refused(archive, tmp_path):
    with pytest.raises(InputError, match="holds no transcriptions"):
        archive.errors(truth=tmp_path)
    with pytest.raises(InputError, match="no transcription is named like a document"):
        archive.errors(truth=write(tmp_path, {"z.txt": b"words"}))
