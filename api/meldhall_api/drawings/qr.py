"""A link as a QR code."""

from markupsafe import Markup


def qr_code(link: str) -> Markup:
    """Draw a link as an SVG QR code with no size of its own.

    Screen readers skip it, so show the link too.
    """
    import segno

    # A link is mostly random, so trying all eight masks would only slow a thousand cards down.
    code = segno.make_qr(link, error="m", mask=2)
    svg = code.svg_inline(omitsize=True, svgclass="qr", light="#fff")
    return Markup(svg.replace("<svg ", '<svg aria-hidden="true" ', 1))
