import csv

from web.visiting import doc_id, rows, texts, tree, visit


def facet(page, heading):
    links = page.xpath(f"//aside/section[h3='{heading}']//a")
    return {texts(link, "span")[0]: int(texts(link, "span")[1]) for link in links}


def test_facets_count_what_their_links_list(reader):
    page = tree(reader.get("/"))
    assert texts(page, "//h1") == ["61 documents"]
    assert facet(page, "Folder") == {"box-1": 30, "box-2": 30}
    assert sum(facet(page, "OCR quality").values()) == 61
    for heading in ["Subject", "Author", "Folder", "OCR quality"]:
        link = page.xpath(f"//aside/section[h3='{heading}']/a")[0]
        [count] = texts(tree(reader.get(link.get("href"))), "//h1")
        assert count.split()[0] == texts(link, "span")[1]
    assert facet(tree(reader.get("/?folder=box-2")), "Folder") == {"drawer": 30}


def test_paging_shows_each_document_once(reader):
    links = [
        link for n in (1, 2, 99) for link in tree(reader.get(f"/?page={n}")).xpath("//a[@data-item]/@href")
    ]
    assert len(links) == len(set(links)) == 61


def test_search_marks_its_hits_in_snippets_and_in_the_text(reader):
    page = tree(reader.get("/?q=reservoir&folder=box-1"))
    assert {word.lower().strip(".,") for word in texts(page, "//mark")} == {"reservoir"}
    document = tree(reader.get(page.xpath("//a[@data-item]/@href")[0]))
    assert "reservoir" in texts(document, "//mark[contains(@class, 'hit')]")[0].lower()
    assert "Nothing matches" in reader.get("/?q=zzzqqq").text


def test_a_text_is_shown_whole_with_the_evidence_for_its_subject(trained):
    number = doc_id(trained, "report-02.txt")
    page = tree(visit(trained.path).get(f"/documents/{number}"))
    [(text,)] = rows(trained, "SELECT text FROM pages WHERE doc_id = ?", number)
    assert page.xpath("//div[@class='text']")[0].text_content() == text
    [(best,)] = rows(
        trained, "SELECT term FROM explain_subject(?, 'Water supply') WHERE part = 'word' LIMIT 1", number
    )
    assert best in [word.lower().strip(".,") for word in texts(page, "//mark[contains(@class, 'shown')]")]


def test_evidence_is_found_in_words_broken_at_a_line_end(new_archive):
    with (
        new_archive([{"id": "a", "text": "The reser-\nvoir, a well-\n known 水 道"}]) as archive,
        archive.file.read() as db,
    ):
        window = {"doc_id": 1, "first": 1, "last": 1, "characters": 100}
        places = db.step("review/term_places", **window, terms=["reservoir", "a", "水道"]).fetchall()
    assert sorted(place[1:] for place in places) == [
        (2, "reservoir"),
        (3, "reservoir"),
        (4, "a"),
        (7, "水道"),
        (8, "水道"),
    ]


def test_a_long_document_opens_at_its_first_hit(archive, tmp_path):
    (tmp_path / "long.txt").write_text(
        "\f".join(f"leaf {'needle' if n == 12 else 'hay'}" for n in range(1, 14))
    )
    archive.ingest(tmp_path / "long.txt")
    page = tree(visit(archive.path).get("/documents/1?q=needle"))
    assert page.xpath("//figure/@id") == ["page-11", "page-12", "page-13"]


def test_quality_shows_the_stored_scores(reader, trained):
    page = tree(reader.get("/quality", params={"subject": "Water supply", "order": "f1"}))
    [(f1,)] = rows(trained, "SELECT f1 FROM effectiveness WHERE averaging = 'micro'")
    assert texts(page, "//dl/div[dt='Micro F1']/dd[1]") == [f"{f1:.3f}"]
    [counts] = rows(trained, "SELECT a, b, c, d FROM contingency WHERE subject = 'Water supply'")
    assert tuple(map(int, texts(page, "//table[@class='contingency']//td"))) == counts
    assert "water" in texts(page, "//div[@class='weights']/a")
    assert all(line.get("points") for line in page.xpath("//polyline"))


def test_an_export_holds_the_listed_documents(reader):
    def names(address):
        return [
            row["name"]
            for row in csv.DictReader(reader.post(address).content.decode("utf-8-sig").splitlines())
        ]

    assert len(names("/export")) == 61
    assert {name.split("/")[0] for name in names("/export?folder=box-2")} == {"box-2"}
    assert names("/export?folder=x') OR true OR ('") == []
