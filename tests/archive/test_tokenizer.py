from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrdb.ingest.occurrences import find_occurrences

AWKWARD = st.text(
    st.sampled_from([*"aB1.,-'\n\r\t\v\f \0éﬁßＡｶﾞ日本の\u3000\u00ad\u00a0\u0301“ſΣ"])
    | st.characters(codec="utf-8")
)


@pytest.fixture(scope="module")
def tokenize(new_archive):
    with new_archive().file.read() as db:
        yield lambda text: db.value("SELECT tokenize(?)", [text])


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The Infor-\nmation, re-sent", "the information re sent"),
        ("ﬁsh ＡＢＣ１ Straße ſo co\u00adop", "fish abc1 strasse so coop"),
        ("$1,200.50 in 1984. x2", "1,200.50 in 1984 x2"),
        ("1984-\n1985", "1984 1985"),
        ("l'École e\u0301te\u0301", "l école été"),
        ("日 本\n語 OCR ｶﾞｽ 本", "日本 本語 ocr ガス ス本"),
        ("  ", ""),
    ],
)
def test_terms(tokenize, text, terms):
    assert tokenize(text) == terms.split()


@given(st.lists(AWKWARD, max_size=4))
def test_the_bulk_path_gives_the_macros_terms(tokenize, texts):
    found = find_occurrences(pa.table({"text": pa.array(texts, pa.string())}))
    vocabulary = found.vocabulary.to_pylist()
    bulk = Counter(
        (place, vocabulary[term]) for place, term in zip(found.text_nos, found.term_nos, strict=True)
    )
    assert bulk == Counter((place, term) for place, text in enumerate(texts) for term in tokenize(text))


@given(AWKWARD)
def test_a_term_is_its_own_only_term(tokenize, text):
    for term in tokenize(text)[:3]:
        assert tokenize(term) == [term]
