"""Takes the slash out of the font's zero, which reads as an 8 from across a table.

Give it the `files` folder of npm's @fontsource/atkinson-hyperlegible. It writes to `static/fonts`.
"""

import sys
from pathlib import Path

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "static" / "fonts"
Contour = list[tuple[str, object]]


def box(*shapes: Contour) -> tuple[float, float, float, float]:
    pen = BoundsPen(None)
    for shape in shapes:
        replayRecording(shape, pen)
    left, bottom, right, top = pen.bounds
    return left, bottom, right - left, top - bottom


def contours(font: TTFont, name: str) -> list[Contour]:
    """The outer one first."""
    pen = DecomposingRecordingPen(font.getGlyphSet())
    font.getGlyphSet()[name].draw(pen)
    found: list[Contour] = []
    for step in pen.value:
        if step[0] == "moveTo":
            found.append([])
        found[-1].append(step)
    return sorted(found, key=lambda shape: -box(shape)[3])


def open_up(font: TTFont, name: str) -> None:
    """The zero keeps its outline and its width. Its two holes become one: the same outline, smaller."""
    outline, *holes = contours(font, name)
    (x, y, width, height), (hole_x, hole_y, hole_width, hole_height) = box(outline), box(*holes)
    # Mirrored, since a hole is drawn the other way round.
    fit = Transform().translate(hole_x + hole_width, hole_y).scale(-hole_width / width, hole_height / height)
    pen = TTGlyphPen(None)
    replayRecording(outline, pen)
    replayRecording(outline, TransformPen(pen, fit.translate(-x, -y)))
    font["glyf"][name] = pen.glyph()


if __name__ == "__main__":
    for weight in (400, 700):
        font = TTFont(
            Path(sys.argv[1], f"atkinson-hyperlegible-latin-{weight}-normal.woff2"), recalcTimestamp=False
        )
        for name in ("zero", "zero.tf"):
            open_up(font, name)
        font.save(FONTS / f"atkinson-hyperlegible-latin-{weight}-plain-zero.woff2")
