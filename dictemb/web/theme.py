"""The owner's colours and logo. A colour is made darker or lighter where its text would be hard to read."""

import colorsys
import io
import re
from pathlib import Path

from dictemb.dictionaries.io.files import open_file
from dictemb.errors import DictembError
from dictemb.project.publishing import Publishing
from dictemb.web import media

Colour = tuple[int, ...]  # red, green and blue

MAIN, ACCENT = "#1d4f73", "#b4451f"
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
DARK_CARD = (32, 35, 40)
READABLE = 4.8  # a little over the contrast that WCAG asks of text
LOGO_SIDE = 256
ICON_SIDES = (192, 512)


class Theme:
    def __init__(self, options: Publishing) -> None:
        self._main = _colour("colour", options.colour or MAIN)
        self._accent = _colour("accent_colour", options.accent_colour or ACCENT)
        self.main = _css(self._main)
        self.files = _logo_files(options.logo) if options.logo else {}
        self.logo = next(iter(self.files), None)

    def stylesheet(self, font: str | None) -> str:
        """`font` is the editor's. SIL's fonts are chosen for their letters, so readers who have it get it."""
        on_main = max(WHITE, BLACK, key=lambda ink: _contrast(ink, self._main))
        own = f'"{font}", ' if font and re.fullmatch(r"[\w .-]+", font) and "SIL" in font else ""
        return (
            f":root {{ --brand: {self.main}; --on-brand: {_css(on_main)}; --words: {own}var(--serif); "
            f"{self._shades(WHITE, BLACK)} }}\n"
            "@media screen and (prefers-color-scheme: dark) {\n"
            f"  :root {{ {self._shades(DARK_CARD, WHITE)} }}\n}}\n"
        )

    def _shades(self, card: Colour, ink: Colour) -> str:
        mark = _mixed(card, self._main, 0.08 if card == WHITE else 0.12)
        # The paper is a little darker than a card, and a pale colour hardly tints a mark.
        hardest = min(mark, _mixed(card, ink, 0.04), key=lambda each: _contrast(each, ink))
        link, accent = (
            _readable(self._main, hardest, READABLE + 1),
            _readable(self._accent, hardest, READABLE),
        )
        return f"--link: {_css(link)}; --query: {_css(accent)}; --mark: {_css(mark)};"


def _colour(option: str, text: str) -> Colour:
    from PIL import ImageColor

    try:
        parts = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text.strip())
    except ValueError:
        raise DictembError(
            f'{option} is {text[:40]!r}, which is no colour. Write it as "#1f5f4a" or as "darkgreen".'
        ) from None
    return tuple(min(part, 255) for part in parts[:3])


def _css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(own + share * (added - own)) for own, added in zip(colour, other, strict=True))


def _readable(colour: Colour, ground: Colour, contrast: float) -> Colour:
    """The nearest shade of the same hue that stands out so much."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    end = float(_contrast(WHITE, ground) > _contrast(BLACK, ground))
    for step in range(41):
        parts = colorsys.hls_to_rgb(hue, light + (end - light) * step / 40, saturation)
        if _contrast(shade := tuple(round(255 * part) for part in parts), ground) >= contrast:
            break
    return shade


def _contrast(one: Colour, other: Colour) -> float:
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _logo_files(path: Path) -> dict[str, bytes]:
    """The logo, and then a phone's icons."""
    from PIL import Image, ImageOps

    if not path.is_file():
        raise DictembError(f"The logo {path} does not exist. Check the path.")
    try:
        with open_file(path) as stream:
            image = media.picture(stream.read(media.MAX_PICTURE), max(ICON_SIDES))
    except DictembError:
        raise DictembError(f"The logo {path} cannot be read as a picture. Save it as PNG or JPEG.") from None
    small = image.copy()
    small.thumbnail((LOGO_SIDE, LOGO_SIDE // 2))
    suffix, content = media.packed(small)
    files = {f"logo{suffix}": content}
    for side in ICON_SIDES:
        # A phone may cut an icon to a circle.
        inner = ImageOps.contain(image.convert("RGBA"), (side * 2 // 3,) * 2)
        icon, saved = Image.new("RGB", (side, side), WHITE), io.BytesIO()
        icon.paste(inner, ((side - inner.width) // 2, (side - inner.height) // 2), inner)
        icon.quantize(128).save(saved, "PNG", optimize=True)
        files[f"site/icon-{side}.png"] = saved.getvalue()
    return files
