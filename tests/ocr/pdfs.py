"""One-page PDFs, written out by hand so that a test says exactly what they hold."""

import zlib

WIDTH, HEIGHT = 400, 200


def text(words, x=40, y=150, font="Plain", hidden=False):
    return f"BT /{font} 12 Tf {3 if hidden else 0} Tr {x} {y} Td ({words}) Tj ET\n"


SCAN = f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm /Scan Do Q\n"


def write_pdf(path, content, scan=None, page="", trailer="", claimed_size=None):
    """`content` may draw `scan`, and use the fonts Plain, Bold and Private, whose letters mean nothing."""
    width, height = claimed_size or (scan.size if scan else (1, 1))
    pixels = zlib.compress(scan.tobytes() if scan else b"\xff")
    private = b"1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7E> <E021> endbfrange"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"""<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] {page} /Contents 4 0 R /Resources <<
        /XObject << /Scan 5 0 R >> /Font << /Plain 6 0 R /Bold 7 0 R /Private 8 0 R >> >> >>""".encode(),
        _stream("", content.encode("latin-1")),
        _stream(
            f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8 "
            "/Filter /FlateDecode",
            pixels,
        ),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >>",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 9 0 R >>",
        _stream("", private),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + f"trailer << /Root 1 0 R {trailer} >>\n%%EOF\n".encode())
    return path


def _stream(entries, data):
    return f"<< {entries} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream"
