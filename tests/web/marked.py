"""A dictionary that withholds a part of each kind. Each such part has `secret` in its text."""

_MAIN, _SCHOOL = (f'<trait name="do-not-publish-in" value="{name}"/>' for name in ("Main", "School"))


def _form(text, language="en"):
    return f'<form lang="{language}"><text>{text}</text></form>'


def _entry(word, body, order=""):
    number = f' order="{order}"' if order else ""
    return f'<entry id="{word}{order}"{number}><lexical-unit>{_form(word)}</lexical-unit>{body}</entry>'


def _sense(definition, body=""):
    return f"<sense><definition>{_form(definition)}</definition>{body}</sense>"


def write_lift(folder, secret="secret"):
    folder.joinpath("audio").mkdir(parents=True, exist_ok=True)
    folder.joinpath(f"audio/{secret}.wav").write_bytes(b"RIFF\0\0\0\0WAVE" + secret.encode())
    sound = f'<pronunciation><media href="{secret}.wav"/></pronunciation>'
    tag = f'<trait name="semantic-domain-ddp4" value="4.9 {secret}domain"/>'
    entries = [
        _entry("canoe", _sense("a small boat", f'<relation type="Synonyms" ref="{secret}flute"/>')),
        _entry(
            f"{secret}flute",
            f"{_MAIN}{sound}<variant>{_form(f'{secret}pipe')}</variant>"
            + _sense(f"a {secret}rite boat song", tag),
        ),
        _entry(
            "yam",
            _sense(
                "a root to eat",
                f"<example>{_form(f'a {secret}example')}{_MAIN}</example>"
                f"<example>{_form('a yam in a boat')}</example>"
                f'<note type="anthropology">{_form(f"a {secret}note")}</note>'
                f'<relation type="Compare" ref="{secret}absent_00000000-0000-4000-8000-000000000009"/>',
            )
            + _sense(f"an {secret}insult", _MAIN),
        ),
        _entry("paddle", _sense("a blade for a boat"), 1),
        _entry(
            "paddle", f"{_MAIN}<variant>{_form(f'{secret}oar')}</variant>" + _sense(f"a {secret}thing"), 2
        ),
        _entry("beer", _SCHOOL + _sense("a drink from a root")),
    ]
    path = folder / "words.lift"
    path.write_text("\n".join(['<lift version="0.13">', *entries, "</lift>"]), "utf-8")
    return path
