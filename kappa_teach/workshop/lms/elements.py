"""Building and writing XML."""

from xml.etree import ElementTree as ET


def node(tag: str, /, *content: ET.Element | str, **attributes: str) -> ET.Element:
    """An XML element that holds either text or other elements."""
    element = ET.Element(tag, attributes)
    element.text = "".join(piece for piece in content if isinstance(piece, str)) or None
    element.extend(piece for piece in content if not isinstance(piece, str))
    return element


def to_xml(root: ET.Element) -> bytes:
    ET.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, "unicode")}\n'.encode()
