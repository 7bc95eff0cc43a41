"""Whose page this is, and which other sites may use it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from askfirst.errors import InputError
from askfirst.surfaces.flags import setting

MAX_LOGO_BYTES = 2**20
LOGO_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_LIGHT, _DARK = (0xF3, 0xF4, 0xF6), (0x23, 0x27, 0x2E)
"""In each theme, the background against which the accent stands out least."""

_Colour = tuple[int, ...]


@dataclass(frozen=True)
class Organisation:
    """With a `name`, the page is the organisation's own and links to none of askfirst's tools."""

    name: Annotated[str | None, setting("name", "TEXT", "The organisation whose page it is.")] = (
        None
    )
    logo: Annotated[Path | None, setting("logo", "FILE", "Its logo: SVG, PNG, JPEG or WebP.")] = (
        None
    )
    accent: Annotated[str, setting("accent", "COLOUR", "Its colour, such as '#00703c'.")] = (
        "#1d4ed8"
    )
    privacy_url: Annotated[str | None, setting("privacy-url", "URL", "Its privacy notice.")] = None
    origins: Annotated[
        list[str] | None,
        setting(
            "allow-origin", "URL", "A site that may frame the page and call the API. Repeatable."
        ),
    ] = None

    def __post_init__(self) -> None:
        if not _COLOUR.fullmatch(self.accent):
            raise InputError(f"--accent {self.accent!r} must be a colour such as '#00703c'")
        if self.privacy_url and not re.fullmatch(r"(https?://|/)[^\s/]\S*", self.privacy_url):
            raise InputError(f"--privacy-url {self.privacy_url!r} must start with https:// or /")
        if self.logo and not (
            self.logo.suffix.lower() in LOGO_TYPES
            and self.logo.is_file()
            and self.logo.stat().st_size <= MAX_LOGO_BYTES
        ):
            raise InputError("--logo must be an SVG, PNG, JPEG or WebP file of at most 1 MiB")
        object.__setattr__(self, "origins", [*map(_origin, self.origins or ())])

    @property
    def theme(self) -> str:
        """CSS for the accent: as it is for bars, and dark or light enough for text."""
        digits = self.accent.removeprefix("#")
        pairs = re.findall("..", digits) if len(digits) == 6 else [each * 2 for each in digits]
        colour = tuple(int(pair, 16) for pair in pairs)
        light, dark = _legible(colour, _LIGHT, 0), _legible(colour, _DARK, 255)
        return (
            f":root {{ --brand: #{bytes(colour).hex()}; --accent: #{bytes(light).hex()}; }}\n"
            "@media screen and (prefers-color-scheme: dark) "
            f"{{ :root {{ --accent: #{bytes(dark).hex()}; }} }}\n"
        )


def _origin(written: str) -> str:
    """As a browser writes it in the Origin header."""
    found = _ORIGIN.fullmatch(written.strip().lower())
    if not found:
        raise InputError(
            f"--allow-origin {written!r} must be a scheme and a host, such as "
            "https://www.example.org, with no path or wildcard"
        )
    scheme, host, port = found.groups()
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" + ("" if usual else f":{port}")


def _legible(colour: _Colour, ground: _Colour, towards: int) -> _Colour:
    """The colour, moved towards black or white until it has more contrast than WCAG AA asks."""
    for share in range(101):
        mixed = tuple(round(part + (towards - part) * share / 100) for part in colour)
        low, high = sorted((_luminance(mixed), _luminance(ground)))
        if (high + 0.05) / (low + 0.05) >= 5.5:
            break
    return mixed


def _luminance(colour: _Colour) -> float:
    parts = (part / 255 for part in colour)
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
