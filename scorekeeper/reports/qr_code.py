"""QR codes, as SVG to put straight into a page or a sheet."""

from markupsafe import Markup


def qr_code(url: str, title: str) -> Markup:
    import segno

    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title)
    return Markup(svg.replace("<svg ", '<svg role="img" ', 1))
