"""The portrait of a character who has none: a mask, as worn for plays in a village's madang, drawn from its id."""

import zlib
from base64 import b64encode
from collections.abc import Sequence

INK, RED = "#2a1c1a", "#c9372c"
WOODS = ("#fbf1dc", "#f3d9ae", "#e9bd88", "#f7e3d3", "#e5e9e4", "#f4cf7d")
OUTLINES = (
    "M32 9c12 0 19 8 19 21S43 57 32 57 13 43 13 30 20 9 32 9z",
    "M32 10c13 0 21 5 21 18 0 14-11 29-21 29S11 42 11 28c0-13 8-18 21-18z",
    "M32 10c10 0 17 5 18 16 4 6 4 30-18 30S10 32 14 26c1-11 8-16 18-16z",
    "M22 10h20c6 0 9 4 9 10v18c0 11-9 19-19 19s-19-8-19-19V20c0-6 3-10 9-10z",
)
# What follows is the left half. The right is its mirror image.
CROWNS = (
    '<path d="M32.2 7C19 7 10 14 11 30c3-8 14-8 21.2-17z" fill="{dark}"/>',
    '<path d="M32.2 5H23l-2 9H5q0 5 27.2 5z" fill="{dark}"/>',
    '<path d="M20 15Q11 13 12 3q4 6 13 8z" fill="#ffd27a"/>',
    '<path d="M32.2 13H16l-4 6h20.2z" fill="{dark}"/><circle cx="32" cy="7" r="4.5" fill="{dark}"/>',
    '<path d="M32.2 12l-4 5 4 5z" fill="{bright}"/>',
    '<path d="M13 23L10 5l16 6z" fill="{wood}"/><path d="M15 16l-1.5-6 6 2z" fill="{bright}"/>',
)
BROWS = ("M18 26q5-5 10-1", "M18 23l10 3", "M19 25h9", "M18 26q6 0 10-3")
EYES = (
    '<path d="M18 33q5-7 10.5 0-5.5-3-10.5 0z"/>',
    '<circle cx="23.5" cy="32" r="4" fill="#fff"/><circle cx="24" cy="32" r="2.4"/>',
    '<path d="M17.5 29.5q8-1 11 4-8 2-11-4z"/>',
    '<path d="M18 32q5.5-5 10.5 0-5 4-10.5 0z"/>',
)
CHEEKS = (
    "",
    f'<circle cx="20" cy="40" r="3.3" fill="{RED}"/>',
    '<path d="M16 38l7 1.5M17 42l6 .5" stroke="{bright}" stroke-width="1.6" stroke-linecap="round"/>',
)
MOUTHS = (
    f'<path d="M24 45q8 3 16 0-2 8-8 8t-8-8z" fill="{INK}"/>',
    f'<path d="M27 47.5q3-3.5 5-1.5 2-2 5 1.5-5 5-10 0z" fill="{RED}"/>',
    f'<path d="M26 47q7 4 13-2" fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round"/>',
    f'<path d="M27 48h10" stroke="{RED}" stroke-width="2.6" stroke-linecap="round"/>',
)


def seed(text: str) -> int:
    return zlib.crc32(text.encode())


def mask(number: int) -> str:
    """An SVG. The background has the character's `hue`."""
    number, hue = divmod(number, 360)

    def pick(choices: Sequence[str]) -> str:
        nonlocal number
        number, index = divmod(number, len(choices))
        return choices[index]

    wood = pick(WOODS)
    brow = f'<path d="{pick(BROWS)}" fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round"/>'
    half = (brow + pick(EYES) + pick(CHEEKS) + pick(CROWNS)).format(
        wood=wood, dark=f"hsl({hue},35%,15%)", bright=f"hsl({hue},60%,42%)"
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" fill="{INK}">'
        f'<path d="M0 0h64v64H0z" fill="hsl({hue},42%,42%)"/>'
        f'<path d="M0 64V44L64 20v44z" fill="hsl({hue + 20},44%,34%)"/>'
        f'<path d="{pick(OUTLINES)}" fill="{wood}"/><path d="M32 30l4 11q-4 2-8 0z" opacity=".16"/>'
        f'{half}<g transform="matrix(-1 0 0 1 64 0)">{half}</g>{pick(MOUTHS)}</svg>'
    )


def mask_uri(character_id: str) -> str:
    """For a page that must stand alone, such as an exported log."""
    return f"data:image/svg+xml;base64,{b64encode(mask(seed(character_id)).encode()).decode()}"
