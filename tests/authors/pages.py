"""Small title pages for the tests. Every name is invented."""

from ocrdb.authors.invented import Inventor
from ocrdb.authors.typesetting import Sheet

TITLE = "Tidal Erosion of Salt Marshes in the Outer Estuary"
NAMES = ["Edith Marlowe", "Tomas J. Brenner", "Priya van Raman"]
ABSTRACT = (
    "We measured the retreat of the marsh edge at twelve stations over four years. The edge moved fastest "
    "where the channel had been dredged, and storms explained less of the loss than ordinary tides did. "
    "Planting slowed the retreat only where the mud was already firm."
)
BODY = (
    "Marshes protect the coast from floods and shelter many birds that feed along the shore in winter. " * 7
)
AFFILIATION = "Department of Geography, University of Aldermouth"
BYLINE = "Edith Marlowe, Tomas J. Brenner and Priya van Raman"
PLAIN_ARTICLE = f"{TITLE}\n\n{BYLINE}\n{AFFILIATION}\n\nAbstract\n{ABSTRACT}\n\n1 Introduction\n{BODY}"


def sheet(medium="layer"):
    page = Sheet(Inventor(1), medium)
    page._noise = 0
    return page


def article(set_byline=None, title=TITLE, medium="layer"):
    page = sheet(medium)
    page.put(title, 17, centred=True, bold=True)
    page.skip(14, 14)
    if set_byline:
        set_byline(page)
    else:
        page.put(BYLINE, 11, centred=True, measured=True)
        page.put(AFFILIATION, 9, centred=True)
    page.skip(20, 20)
    page.put("Abstract", 11, centred=True, bold=True)
    page.put(ABSTRACT, 9)
    page.skip(20, 20)
    page.put("1 Introduction", 12, bold=True)
    page.put(BODY, 10)
    return page.page()


def centred(*texts):
    page = sheet("scan")
    for text in texts:
        page.skip(25, 25)
        page.put(text, 12, centred=True, measured=True)
    return page.page()
