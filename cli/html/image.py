"""Drawing a template of SVG as a PNG, for a chat."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from handaudit.cli.html.render import ENVIRONMENT

_WIDTH: Final = 1080
_FONTS: Final = ("figo", "figbo", "symbol2")
"""These are the names that `pymupdf_fonts` has for FiraGO, its bold, and a font of symbols."""
_NOT_IN_XML: Final = re.compile(r"[\ufffe\uffff]")


def image(name: str, **values: object) -> bytes:
    """The system's fonts are used only for the characters that ours lack."""
    import pymupdf_fonts  # type: ignore[import-untyped]
    import resvg_py

    svg = ENVIRONMENT.get_template(f"{name}.svg").render(values)
    with TemporaryDirectory() as folder:
        for font in _FONTS:
            Path(folder, f"{font}.ttf").write_bytes(pymupdf_fonts.myfont(font))
        return resvg_py.svg_to_bytes(
            _NOT_IN_XML.sub("", svg).strip(),
            width=_WIDTH,
            background="white",
            font_dirs=[folder],
            sans_serif_family="FiraGO",
        )
