from ingest.samples import labels, rows, texts, write_text


def test_an_edited_table_changes_only_its_edited_rows(archive, tmp_path):
    table = write_text(tmp_path / "t.csv", "id,text,subjects\n007,alpha,x\n008,beta,y\n")
    archive.ingest(table)
    write_text(table, "id,text,subjects\n008,beta,z\n007,gamma,x\n009,beta,\n")
    report = archive.ingest(table)
    assert (report.documents_added, report.documents_changed, report.documents_unchanged) == (1, 1, 1)
    assert texts(archive) == {"007": "gamma", "008": "beta", "009": "beta"}
    assert labels(archive) == {("007", "x"), ("008", "z")}
    assert archive.check() == []


def test_tables_that_number_their_rows_alike_lose_no_text(archive, tmp_path):
    for folder in "abc":
        archive.ingest(write_text(tmp_path / folder / "t.csv", f"id,text\n1,from {folder}\n"))
    assert texts(archive) == {"1": "from a", "b/t.csv/1": "from b", "c/t.csv/1": "from c"}


def test_a_moved_and_edited_table_is_the_same_table(archive, tmp_path):
    old = write_text(tmp_path / "old" / "t.csv", "id,text,subjects\n1,alpha,x\n")
    archive.ingest(old)
    old.unlink()
    archive.ingest(write_text(tmp_path / "new" / "t.csv", "id,text,subjects\n1,beta,y\n"))
    assert (texts(archive), labels(archive)) == ({"1": "beta"}, {("1", "y")})


def test_rows_without_ids_never_merge_and_survive_sorting(archive, tmp_path):
    table = write_text(tmp_path / "t.csv", "text,subjects\nsame,x\nsame,x\nother,y\n")
    archive.ingest(table)
    before = texts(archive)
    write_text(table, "text,subjects\nother,y\nsame,x\nsame,x\n\n")
    archive.ingest(table)
    assert len(before) == 3
    assert texts(archive) == before


def test_a_repeated_id_is_named_and_both_texts_are_kept(archive, tmp_path):
    report = archive.ingest(write_text(tmp_path / "t.csv", "id,text\n1,alpha\n1,beta\n"))
    assert "'1' is repeated" in report.problems[0]
    assert texts(archive) == {"1": "alpha", "1~2": "beta"}


def test_a_named_table_without_text_fails(archive, cli, tmp_path):
    result = cli("ingest", archive.path, write_text(tmp_path / "labels.csv", "file,subject\na,b\n"))
    assert result.exit_code == 1
    assert "labels.csv" in result.stderr


def test_small_runs_of_postings_are_merged_in_order(archive, tmp_path, monkeypatch):
    monkeypatch.setattr("ocrdb.ingest.indexing.TIER_ROWS", (4, 1000))
    for number, text in enumerate(["b c", "a b c"]):
        archive.ingest(write_text(tmp_path / f"{number}.csv", f"id,text\n{number},{text}\n"))
    postings = rows(archive, "SELECT term_id, doc_id, tier FROM postings")
    assert postings == sorted(postings)
    assert [tier for *_, tier in postings] == [1] * 5
