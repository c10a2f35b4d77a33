"""Invented texts with planted errors."""

MINUTES = [
    "The government committee met in the morning and discussed the water supply of the northern district.",
    "The chairman said that the company would return the money to the government before the winter.",
    "A modern machine was bought for the library, and the committee thanked the company for its support.",
    "Information about the harbour was sent to every member, together with a report on the new bridge.",
    "The secretary will write to the government about the school, the hospital and the price of coal.",
    "Several members asked for more information about the contract between the council and the company.",
]
CLEAN = [{"id": f"good/{number}", "text": text} for number, text in enumerate(MINUTES)]
NOISY = [
    {
        "id": "poor/1",
        "text": "The govemment commlttee met in tbe rnorning and discussed the water supply. "
        "Several rnembers "
        "asked for more informatlon about the contract. The secretary will write to thecompany about the "
        "hosp ital and the price of coal. iiltlxq wvnrrii",
    },
    {
        "id": "poor/2",
        "text": "Mr. Okonedo Brzezicki of the cornpany thanked the cornmittee, "
        "and Mr. Brzezicki said that the "
        "govemment would retum the machine to the librarv before the wlnter.",
    },
]
MEANT = {
    "govemment": "government",
    "commlttee": "committee",
    "tbe": "the",
    "rnorning": "morning",
    "rnembers": "members",
    "informatlon": "information",
    "cornpany": "company",
    "retum": "return",
    "librarv": "library",
}


def rows(archive, query):
    with archive.file.read() as db:
        return db.rows(query)


def flagged(archive):
    return dict(rows(archive, "SELECT term, likely_word FROM error_terms WHERE probability >= 0.5"))
