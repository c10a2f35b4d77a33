"""The arguments of an OAI-PMH request, checked, and the resumption tokens that stand for them."""

import base64
import json
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from ocrdb.catalog.oai_xml import METADATA_FORMATS

_LIST = ({"metadataPrefix"}, {"from", "until", "set"})
# For each verb, the arguments that it needs and those that it may have.
_ARGUMENTS: dict[str, tuple[set[str], set[str]]] = {
    "Identify": (set(), set()),
    "ListMetadataFormats": (set(), {"identifier"}),
    "ListSets": (set(), set()),
    "ListIdentifiers": _LIST,
    "ListRecords": _LIST,
    "GetRecord": ({"identifier", "metadataPrefix"}, set()),
}
_RESUMABLE = ("ListSets", "ListIdentifiers", "ListRecords")
_NAME = r"[A-Za-z0-9_.!~*'()-]+"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}:[0-9]{2}:[0-9]{2}Z)?"
_SYNTAX = {
    "metadataPrefix": _NAME,
    "set": rf"{_NAME}(?::{_NAME})*",
    "from": _DATE,
    "until": _DATE,
    "identifier": r"(?s:.+)",
}


class OaiError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


def checked(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    """The request's arguments, if they are legal together."""
    verbs = [text for key, text in pairs if key == "verb"]
    if len(verbs) != 1 or verbs[0] not in _ARGUMENTS:
        raise OaiError("badVerb", f"Give one verb: {', '.join(_ARGUMENTS)}.")
    arguments = dict(pairs)
    if len(arguments) < len(pairs):
        raise OaiError("badArgument", "An argument is repeated.")
    given = arguments.keys() - {"verb"}
    if "resumptionToken" in given and verbs[0] in _RESUMABLE:
        if len(given) > 1:
            raise OaiError("badArgument", "A resumptionToken takes no other argument.")
        return arguments
    needed, optional = _ARGUMENTS[verbs[0]]
    if missing := needed - given:
        raise OaiError("badArgument", f"{verbs[0]} needs {' and '.join(sorted(missing))}.")
    if illegal := given - needed - optional:
        raise OaiError("badArgument", f"{verbs[0]} does not take {', '.join(sorted(illegal))}.")
    for key in sorted(given):
        if not re.fullmatch(_SYNTAX[key], arguments[key]):
            raise OaiError("badArgument", f"The value of {key} has an illegal form.")
    time_range(arguments)
    return arguments


def metadata_prefix(arguments: dict[str, str]) -> str:
    if arguments["metadataPrefix"] not in METADATA_FORMATS:
        raise OaiError("cannotDisseminateFormat", f"The formats are {', '.join(METADATA_FORMATS)}.")
    return arguments["metadataPrefix"]


def time_range(arguments: dict[str, str]) -> dict[str, datetime]:
    """`from` and `until` are inclusive, to the day or the second; `end` is the first moment after them."""
    first, last = arguments.get("from"), arguments.get("until")
    if first and last and len(first) != len(last):
        raise OaiError("badArgument", "from and until must have the same granularity.")
    if first and last and first > last:
        raise OaiError("badArgument", "from is later than until.")
    try:
        start = datetime.fromisoformat(first.rstrip("Z")) if first else datetime.min
        end = datetime.fromisoformat(last.rstrip("Z")) if last else datetime.max
    except ValueError:
        raise OaiError("badArgument", "There is no such date.") from None
    step = timedelta(seconds=1) if "T" in (last or "") else timedelta(days=1)
    return {"start": start, "end": min(end, datetime(9999, 1, 1)) + step}


def token_for(arguments: dict[str, str], after: int | str) -> str:
    """It holds the request and the last item sent, so it needs no state on the server and never expires."""
    return base64.urlsafe_b64encode(json.dumps([arguments, after]).encode()).decode().rstrip("=")


def resumed(request: dict[str, str]) -> tuple[dict[str, str], int | str | None]:
    """The arguments that a list began with, and the last item sent so far."""
    if "resumptionToken" not in request:
        return request, None
    try:
        arguments, after = json.loads(base64.urlsafe_b64decode(request["resumptionToken"][:8192] + "=="))
        arguments = checked(list(arguments.items()))
        is_doc_id = type(after) is int and 0 <= after < 2**31 and request["verb"] != "ListSets"
        is_place = is_doc_id or (isinstance(after, str) and after.isascii())
        if is_place and arguments["verb"] == request["verb"] and "resumptionToken" not in arguments:
            return arguments, after
    except (ValueError, TypeError, AttributeError, RecursionError, OaiError):
        pass
    raise OaiError("badResumptionToken", "This is not a token that was given for this verb.")
