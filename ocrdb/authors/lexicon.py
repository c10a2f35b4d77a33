"""What a word usually is: a given name, a family name, an ordinary word or a cue of some part of a page."""

import gzip
import json
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ocrdb.authors.spelling import fold

_CUES = {
    "abstract": "abstract summary resume zusammenfassung kurzfassung resumen resumo riassunto sommario "
    "samenvatting synopsis 概要 あらまし 要旨 抄録 要約 アブストラクト",
    "keywords": "keywords keyword key index mots motscles schlagworter schlusselworter palabras palavras "
    "parole キーワード",
    "section": "introduction einleitung introduccion introducao introduzione contents chapter references "
    "はじめに まえがき 序論 緒言",
    "title": "title titre titel titulo entitled",
    "by": "by par von por door av af author authors auteur auteurs autor autores autore verfasser candidate "
    "candidato 著者",
    "and": "and et und y e en och og",
    "particle": "de van der den von la le di da del della dos das du al el bin ben ter ten zu",
    "institution": "university universite universitat universidad universidade universita universiteit "
    "universiti univ institute institut instituto istituto inst department departement departamento "
    "dipartimento dept school college faculty faculte fakultat facultad laboratory laboratories laboratoire "
    "lab labs center centre centro hospital clinic academy division ecole hochschule politecnico polytechnic "
    "inc ltd corp corporation gmbh company foundation council agency ministry observatory museum cnrs inria",
    "place": "usa uk france germany china japan india canada australia italy spain korea netherlands brazil "
    "switzerland sweden iran states kingdom street road avenue box cedex rue campus california massachusetts "
    "york london paris cambridge tokyo berlin beijing",
    "thesis": "thesis dissertation these tesis tese tesi proefschrift fulfillment fulfilment requirements "
    "submitted presented candidacy vorgelegt presentee soutenue erlangung obtenir partial conformity",
    "degree": "degree doctor philosophy master bachelor phd md msc bsc mph dds mba frcp dphil docteur "
    "doktor doktors grade grades doctorat",
    "honorific": "dr prof professor professeur mr mrs ms miss sir rev dipl ing mme herr frau",
    "adviser": "adviser advisor advisers advisors supervisor supervisors supervised supervision committee "
    "chairman chair chairperson approved certified accepted examiner examiners dean signature jury directeur "
    "direction rapporteur examinateur gutachter betreuer referent director orientador relatore promotor",
    "editor": "editor editors edited reviewed reviewer reviewers translated foreword communicated",
    "member": "member fellow senior student ieee",
    "imprint": "copyright rights reserved proceedings journal vol volume pp pages issn isbn doi http https "
    "www published received revised license licence conference workshop press citation cite permission "
    "correspondence corresponding preprint arxiv",
    "genre": "article review original paper report communication letter editorial access short research"
    " case brief",
    "form": "date name to from fax phone tel telephone subject re cc attn dear sincerely total signed "
    "number no code address amount form please memo memorandum",
    "month": "january february march april may june july august september october november december",
}
_CJK_INSTITUTIONS = (
    "大学",
    "研究所",
    "研究科",
    "学部",
    "株式会社",
    "学科",
    "機構",
    "センター",
    "専攻",
    "(株)",
)
_CUES_OF: dict[str, tuple[str, ...]] = {}
for _cue, _words in _CUES.items():
    for _word in _words.split():
        _CUES_OF[_word] = (*_CUES_OF.get(_word, ()), _cue)
_LONG_CUES = [word for word in _CUES_OF if len(word) >= 7]


@cache
def word_lists() -> dict[str, list[str]]:
    """The bundled lists: given, family, frequent, common, ja_given, ja_family and ja_common."""
    return json.loads(gzip.decompress((files("ocrdb.authors") / "bundled/lexicon.json.gz").read_bytes()))


@cache
def _folded(name: str) -> frozenset[str]:
    return frozenset(word if word.isascii() and word.islower() else fold(word) for word in word_lists()[name])


@lru_cache(maxsize=100_000)
def cues_of(token: str) -> tuple[str, ...]:
    """The cue classes of one token, which may be misread by a letter if it is long."""
    word = fold(token)
    cues = _CUES_OF.get(word, ())
    if not cues and len(word) >= 7 and class_of(token) == "U":
        near = process.extractOne(word, _LONG_CUES, scorer=OSA.distance, score_cutoff=1 + (len(word) > 9))
        cues = _CUES_OF[near[0]] if near else ()
    if not cues and not token.isascii() and any(word in token for word in _CJK_INSTITUTIONS):
        return ("institution",)
    return cues


def family_length(text: str) -> int:
    """The length of the Japanese family name that the text starts with, or 0."""
    lengths = range(min(len(text), 3), 0, -1)
    return next((length for length in lengths if text[:length] in _folded("ja_family")), 0)


@lru_cache(maxsize=100_000)
def class_of(token: str) -> str:
    """`I` for an initial; else `G` given name, `F` family name, `W` frequent or `w` common word, or `U`."""
    word = fold(token)
    if len(word) == 1 and token.isupper():
        return "I"
    name = ("G" if word in _folded("given") or word in _folded("ja_given") else "") + (
        "F" if word in _folded("family") or word in _folded("ja_family") else ""
    )
    return name + ("W" if word in _folded("frequent") else "w" if word in _folded("common") else "") or "U"
