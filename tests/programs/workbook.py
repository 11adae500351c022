"""Reads a workbook's XML with nothing but the standard library."""
import re
import zipfile
from xml.etree import ElementTree


def cell_value(cell):
    if cell.get("t") != "inlineStr":
        return float(cell.find("{*}v").text)
    text = "".join(cell.itertext())
    return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), text)


def sheets(path):
    """Each sheet's name and XML."""
    with zipfile.ZipFile(path) as book:
        names = ElementTree.fromstring(book.read("xl/workbook.xml")).findall(".//{*}sheet")
        return {name.get("name"): ElementTree.fromstring(book.read(f"xl/worksheets/sheet{n}.xml"))
                for n, name in enumerate(names, 1)}


def cells(sheet):
    return {cell.get("r"): cell_value(cell) for cell in sheet.findall(".//{*}c")}
