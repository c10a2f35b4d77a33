"""Builds and reads records with pymarc, so that our reader and writer are held against another's.

Every name and title in these tests is invented.
"""

import pymarc

LEADER = "00000nam a2200000 a 4500"


def record(*lines):
    """From lines such as "001 r1" and "650  0 $aWater.$xPollution."."""
    made = pymarc.Record(leader=LEADER, force_utf8=True)
    for line in lines:
        if line < "010":
            made.add_field(pymarc.Field(line[:3], data=line[4:]))
        else:
            parts = [pymarc.Subfield(part[0], part[1:]) for part in line[7:].split("$")[1:]]
            made.add_field(pymarc.Field(line[:3], pymarc.Indicators(line[4], line[5]), parts))
    return made


def write(path, *records):
    path.write_bytes(b"".join(each if isinstance(each, bytes) else each.as_marc() for each in records))
    return path


def lines_of(read):
    return [
        f"{field.tag} {field.data}"
        if field.control_field
        else f"{field.tag} {''.join(field.indicators)} "
        + "".join(f"${code}{text}" for code, text in field.subfields)
        for field in read.fields
    ]


def read(path):
    if path.suffix == ".xml":
        return [lines_of(each) for each in pymarc.parse_xml_to_array(str(path))]
    return [lines_of(each) for each in pymarc.MARCReader(path.read_bytes())]


def tagged(lines, *tags):
    return [line for line in lines if line.startswith(tags)]


def rows(archive, query):
    with archive.file.read() as db:
        return db.rows(query)


def change(archive, *statements):
    with archive.file.write() as db:
        for statement in statements:
            db.execute(statement)
