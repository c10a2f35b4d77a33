import csv
import gzip
import io
import json
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrdb.exceptions import InputError
from ocrdb.readers import clean_tables, streams
from ocrdb.readers.texts import NoTextColumn, is_table, read_plain_text, read_texts

ROWS = [
    {"id": "007", "text": 'Say "yes",\nplease', "subjects": ["a", "b c"], "split": "train", "title": None},
    {"id": "008", "text": "Café; thé", "subjects": ["a"], "split": "test", "title": None},
]
CSV = 'id,text,subjects,split\n007,"Say ""yes"",\nplease",a; b c,train\n008,Café; thé,a,test\n'
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS)


def rows_of(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [row for batch in read_texts(path) for row in batch.to_pylist()]


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """Send even tiny files down the path that large ones take, in several chunks."""
    if request.param == "large":
        monkeypatch.setattr(clean_tables, "SMALL_CSV", 0)
        monkeypatch.setattr(clean_tables, "CHUNK", 100)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CSV),
        ("t.CSV", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("t.csv", CSV.replace("\n", "\r")),
        (
            "t.csv",
            "Export of 3 May\n\n" + CSV.replace("id,text,subjects", " ID ,Full_Text,Subject") + ",,,\n\n",
        ),
        (
            "t.csv",
            'sep=;\nid;text;subjects;split\n007; "Say ""yes"",\nplease";a|b c;Train\n008;"Café; thé";a;TEST.',
        ),
        (
            "t.csv",
            'text,id,subject 1,subject 2,set\n"Say ""yes"",\nplease",007,a,b c,train\n'
            "Café; thé,008,a,,testing",
        ),
        ("t.csv", CSV.replace("a; b c", "\"['a', 'b c']\"")),
        ("t.csv.gz", gzip.compress(CSV.encode(), mtime=0)),
        ("t.jsonl", JSONL),
        ("t.jsonl", "\ufeff" + JSONL.replace("\n", "\r\n\r\n")),
        ("t.jsonl", JSONL.replace('["a"]', '"a"')),
        ("t.jsonl", JSONL.replace('"subjects": ["a"]', '"Subjects": [{"uri": "a", "label": "A"}]')),
        ("t.json", json.dumps(ROWS, indent=2)),
        ("t.json", json.dumps({"documents": ROWS})),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_every_spelling_of_a_table_gives_the_same_rows(tmp_path, any_size, name, content):
    assert is_table(name)
    assert rows_of(tmp_path / name, content) == ROWS


def test_parquet_with_numbers_for_ids(tmp_path):
    pq.write_table(
        pa.table({"ID": [7, 8], "text": ["x", None], "label": [["a"], []]}), tmp_path / "t.parquet"
    )
    rows = rows_of(tmp_path / "t.parquet")
    assert [(row["id"], row["text"], row["subjects"]) for row in rows] == [("7", "x", ["a"]), ("8", "", [])]


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the export"])
    sheet = book.create_sheet("Texts")
    for row in [
        ["Our texts"],
        [],
        [None, "Id", "Text", "Class"],
        [None, 7, "one_x000D_", 4],
        [None, 8.0, "two", 330.1],
    ]:
        sheet.append(row)
    sheet["B4"].number_format = sheet["D4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    rows = [(row["id"], row["text"], row["subjects"]) for row in rows_of(tmp_path / "t.xlsx")]
    assert rows == [("007", "one\r", ["004"]), ("8", "two", ["330.1"])]


def test_json_values_keep_their_spelling(tmp_path):
    (row,) = rows_of(tmp_path / "t.jsonl", '{"id": "2020-01-01", "text": "x", "subjects": [330.10, 5]}')
    assert (row["id"], row["subjects"]) == ("2020-01-01", ["330.10", "5"])


def test_annif_corpus(tmp_path):
    rows = rows_of(tmp_path / "t.tsv", 'Title\n"Quoted" text\t"<http://x/1> <http://x/2>"\tnote\n\ntext\t\n')
    assert [(row["id"], row["text"], row["subjects"]) for row in rows] == [
        (None, '"Quoted" text', ["http://x/1", "http://x/2"]),
        (None, "text", []),
    ]


def test_tsv_without_quoting(tmp_path, any_size):
    rows = rows_of(tmp_path / "t.tsv", 'id\ttext\n1\tplain\n2\t"Yes" he said\n3\tlast\n')
    assert [row["text"] for row in rows] == ["plain", '"Yes" he said', "last"]
    assert rows[0]["subjects"] is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("labels.csv", b"file,subject\na.tif,Text\n"),
        ("labels.csv", "file,subject\ncafé.tif,Memo\n".encode("cp1252")),
        ("labels.tsv", b"a.tif\t<http://x/1>\n"),
        ("vocabulary.tsv", b"<http://x/1>\tText\n<http://x/2>\tMemo\n"),
        ("settings.json", b'{\n"dpi": 300\n}'),
        ("empty.csv", b""),
    ],
)
def test_other_tables_are_told_apart(tmp_path, name, content):
    with pytest.raises(NoTextColumn):
        rows_of(tmp_path / name, content)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", 'id,text\n1,fine\n2,"open\n3,"next"\n', "line 3: a quotation mark"),
        ("t.csv", "id,text\n1,fine\n2,one, two\n", "line 3 has 3 cells"),
        ("t.csv", "id,text\n1,fine\n2,café\n".encode("cp1252"), "line 3 is not UTF-8"),
        ("t.jsonl", '{"text": "a"}\n{"text": "é"}\n'.encode("cp1252"), "line 2 is not UTF-8"),
        ("t.jsonl", JSONL + '{"text": "cut', "line 3 is not valid JSON"),
        ("t.jsonl", '{"text": "a", "x": ' + "[" * 200_000 + "]" * 200_000 + "}", "nested too deeply"),
        ("t.jsonl.gz", gzip.compress(JSONL.encode(), mtime=0)[:-9], "damaged gzip"),
        ("t.parquet", "id,text", "not a readable Parquet"),
        ("t.xlsx", "id,text", "not an xlsx workbook"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_fault_is_named(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(clean_tables, "SMALL_CSV", 0)
    with pytest.raises(InputError, match=cause) as caught:
        rows_of(tmp_path / name, content)
    assert not isinstance(caught.value, NoTextColumn)


def test_a_file_that_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "FREE_EXPANSION", 1000)
    with pytest.raises(InputError, match="500 times its size"):
        rows_of(tmp_path / "t.csv.gz", gzip.compress(b"text\n" + b"a" * 3_000_000))


def test_reading_does_not_import_pandas(tmp_path):
    (tmp_path / "t.csv").write_text(CSV, encoding="utf-8")
    (tmp_path / "t.jsonl").write_text(JSONL)
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "t.parquet")
    program = """import sys; from ocrdb.readers.texts import read_texts
print(sum(len(batch) for path in sys.argv[1:] for batch in read_texts(path)), "pandas" in sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", program, *tmp_path.glob("t.*")], text=True)
    assert output.split() == ["6", "False"]


TEXTS = st.lists(
    st.text("ab é,;\"'\t\n\\{[", min_size=1).map(lambda text: f"x{text}"), min_size=1, max_size=6
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TEXTS, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_any_texts_come_back_from_csv_and_json(tmp_path_factory, texts, separator, quoting):
    folder = tmp_path_factory.getbasetemp()
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting).writerows([("id", "text"), *enumerate(texts)])
    lines = "\n".join(json.dumps({"text": text}) for text in texts)
    assert [row["text"] for row in rows_of(folder / "any.csv", table.getvalue())] == texts
    assert [row["text"] for row in rows_of(folder / "any.jsonl", lines)] == texts


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from([("csv", CSV), ("tsv", CSV), ("jsonl", JSONL)]),
    st.integers(0, 200),
    st.binary(max_size=3),
)
def test_a_damaged_table_is_read_or_refused(tmp_path_factory, sample, at, noise):
    content = sample[1].encode()
    try:
        rows = rows_of(
            tmp_path_factory.getbasetemp() / f"damaged.{sample[0]}", content[:at] + noise + content[at + 2 :]
        )
    except InputError as error:
        assert error.cause
    else:
        assert all(isinstance(row["text"], str) for row in rows)


def test_form_feeds_part_the_pages_of_a_text(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfone\r\ntwo\f\fthree\n\f\n")
    pages = read_plain_text(tmp_path / "a.txt")
    assert [(page.page_no, page.status, page.text) for page in pages] == [
        (1, "ok", "one\ntwo"),
        (2, "blank", ""),
        (3, "ok", "three"),
    ]


def test_a_merged_cell_stands_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["text", "subject"], ["one", "Letter"], ["two"], ["three"]]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "t.xlsx")
    assert [row["subjects"] for row in rows_of(tmp_path / "t.xlsx")] == [["Letter"], ["Letter"], []]


def test_parquet_in_many_batches(tmp_path, any_size):
    rows = [{**ROWS[at % 2], "id": str(at), "subjects": [str(at)] if at % 3 else None} for at in range(50)]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "t.parquet", row_group_size=7)
    assert rows_of(tmp_path / "t.parquet") == rows
