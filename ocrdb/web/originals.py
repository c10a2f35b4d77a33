"""Images and downloads of the original files. An address names a document, never a path."""

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, Response

from ocrdb.exceptions import InputError
from ocrdb.review.pictures import Size, box_of, copies_of, first_intact, page_picture, source_of, word_picture
from ocrdb.web.rendering import Field, Number, TheArchive, Turns, own_address, page
from ocrdb.web.work import WhenIdle

router = APIRouter()


@router.get("/documents/{doc_id}/pages/{page_no}/{size}.jpg")
def picture(
    archive: TheArchive, doc_id: Number, page_no: Number, size: Size, turns: Turns = 0, v: str = ""
) -> Response:
    """Pages ask for a version `v` of the picture, which the browser may then keep."""
    headers = {"Cache-Control": "private, max-age=86400"} if v else {}
    with archive.file.read() as db:
        source = source_of(db, doc_id, page_no, turns)
    return Response(page_picture(source, size), media_type="image/jpeg", headers=headers)


@router.get("/documents/{doc_id}/pages/{page_no}/words/{token_no}.jpg")
def word(archive: TheArchive, doc_id: Number, page_no: Number, token_no: Number) -> Response:
    with archive.file.read() as db:
        source, box = source_of(db, doc_id, page_no), box_of(db, doc_id, page_no, token_no)
    return Response(word_picture(source, box), media_type="image/jpeg")


@router.get("/documents/{doc_id}/files/{file_no}")
def download(archive: TheArchive, doc_id: Number, file_no: Number) -> Response:
    """Always as an attachment: an hOCR file is HTML, and must not run as one of our pages."""
    with archive.file.read() as db:
        copies = copies_of(db, doc_id, file_no)
    path = Path(first_intact(copies).path)
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


@router.post("/relocate", dependencies=[WhenIdle])
def relocate(request: Request, archive: TheArchive, folder: Field, back: Field = "/") -> Response:
    try:
        result, error = archive.relocate(folder.strip().strip('"')), None
    except InputError as fault:
        result, error = None, fault
    context = {"result": result, "error": error, "folder": folder, "back": own_address(back)}
    return page(request, "relocated.html", 400 if error else 200, **context)
