"""Which of a TIFF's frames are pages."""

from contextlib import suppress
from pathlib import Path

from PIL.TiffImagePlugin import ImageFileDirectory_v2

from ocrdb.readers.scan_limits import check_page_count

_NEW_SUBFILE_TYPE, _THUMBNAIL_OR_MASK = 254, 0b101
_BIG_TIFF = 43


def page_frames(path: Path) -> list[int]:
    """Only the tags are read: seeking each frame in Pillow takes time as the square of their number."""
    frames = []
    seen: set[int] = set()
    with path.open("rb") as stream:
        header = stream.read(16)
        tags = ImageFileDirectory_v2(header if header[2] == _BIG_TIFF else header[:8])
        while tags.next and tags.next not in seen:
            seen.add(tags.next)
            check_page_count(path, len(seen))
            is_page = True
            # A broken frame counts, so that it fails by name where it would otherwise vanish.
            with suppress(Exception):
                stream.seek(tags.next)
                tags.load(stream)
                is_page = not tags.get(_NEW_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK
            if is_page:
                frames.append(len(seen) - 1)
    return frames or [0]
