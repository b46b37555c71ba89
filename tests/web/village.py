"""An invented FieldWorks export, with every part that a printed dictionary shows."""

import io
import re
import wave

from PIL import Image

PLACE = "Hidden Valley Camera"
ENTRIES = """
<entry id="aba"><lexical-unit>{qaa:aba}</lexical-unit>
  <pronunciation>{qaa-fonipa:ˈaːba}<media href="aba.wav"/></pronunciation>
  <variant>{qaa:abba}</variant>
  <etymology type="borrowed" source="Coast speech">{qaa:abu}</etymology>
  <sense id="aba1"><grammatical-info value="Nome"/><gloss lang="en"><text>father</text></gloss>
    <gloss lang="pt"><text>pai</text></gloss>
    <example>{qaa:Aba na mai.}<translation>{en:Father is coming.}{pt:O pai vem.}</translation></example>
    <example>{qaa:Aba nuku.}<translation>{en:Father is on the sand.}</translation></example>
    <reversal type="en">{en:dad}</reversal><note type="anthropology">{en:Said only by children.}</note>
    <relation type="Compare" ref="ɛba"/>
    <trait name="semantic-domain-ddp4" value="2.1.1 Kin"/></sense>
  <sense id="aba2"><grammatical-info value="Nome"/><gloss lang="en"><text>chief</text></gloss>
    <gloss lang="pt"><text>chefe</text></gloss><trait name="usage-type" value="archaic"/></sense></entry>
<entry id="ɛba"><lexical-unit>{qaa:ɛba}</lexical-unit>
  <sense id="eba1"><grammatical-info value="Nome"/><gloss lang="en"><text>mother</text></gloss>
    <gloss lang="pt"><text>mãe</text></gloss>
    <trait name="semantic-domain-ddp4" value="2.2 Friend"/></sense></entry>
<entry id="nata1" order="1"><lexical-unit>{qaa:nata}</lexical-unit>
  <pronunciation>{qaa-fonipa:náta}</pronunciation>
  <sense id="nata1s"><grammatical-info value="Nome"/><gloss lang="en"><text>reef fish</text></gloss>
    <field type="scientific-name">{en:Piscis fictus}</field>
    <illustration href="Fish.JPG"><label>{en:A nata on the reef}</label></illustration>
    <trait name="semantic-domain-ddp4" value="1.6 Animal"/></sense></entry>
<entry id="nata2" order="2"><lexical-unit>{qaa:nata}</lexical-unit>
  <pronunciation>{qaa-fonipa:natá}<media href="lost.wav"/></pronunciation>
  <sense id="nata2s"><grammatical-info value="Verbo"/><gloss lang="en"><text>to swim</text></gloss>
    <gloss lang="pt"><text>nadar</text></gloss></sense></entry>
<entry id="ngala"><lexical-unit>{qaa:ngala}</lexical-unit>
  <sense id="ngala1"><grammatical-info value="Verbo"/><gloss lang="en"><text>to fish at night</text></gloss>
    <gloss lang="pt"><text>pescar</text></gloss></sense></entry>
<entry id="nuku"><lexical-unit>{qaa:nuku}</lexical-unit>
  <sense id="nuku1"><grammatical-info value="Nome"/><gloss lang="en"><text>sand, reef sand</text></gloss>
    <gloss lang="pt"><text>areia</text></gloss></sense></entry>
<entry id="pai"><lexical-unit>{qaa:pai}</lexical-unit>
  <sense id="pai1"><grammatical-info value="Nome"/><gloss lang="en"><text>night</text></gloss>
    <gloss lang="pt"><text>noite</text></gloss></sense></entry>
<entry id="ŋoro"><lexical-unit>{qaa:ŋoro}</lexical-unit>
  <sense id="noro1"><gloss lang="en"><text>dog</text></gloss>
    <gloss lang="pt"><text>cão</text></gloss></sense></entry>
<entry id="tabu"><lexical-unit>{qaa:SECRETword}</lexical-unit>
  <trait name="do-not-publish-in" value="Main Dictionary"/>
  <sense id="tabu1"><gloss lang="en"><text>SECRET rite</text></gloss><illustration href="rite.png"/>
    <trait name="semantic-domain-ddp4" value="4.9 SECRET rites"/></sense></entry>
"""
RANGES = {
    "semantic-domain-ddp4": {
        "1 Universe": "{en:Universe}",
        "1.6 Animal": "{en:Animal}",
        "2 Person": "{en:Person}{pt:Pessoa}",
        "2.1.1 Kin": "{en:Kin}{pt:Parentes}",
        "2.2 Friend": "{en:Friend}",
        "4.9 SECRET rites": "{en:SECRET rites}{pt:SECRET ritos}",
    },
    "grammatical-info": {"Nome": "{en:Noun}{pt:Nome}", "Verbo": "{en:Verb}{pt:Verbo}"},
}
LDML = "<ldml><collations><collation><cr><![CDATA[&a < ɛ &n < ng < ŋ]]></cr></collation></collations></ldml>"
SETTINGS = """dictionary = "village.lift"
[build]
method = "graph"
[publish]
title = "Words of the village"
about = "about.md"
logo = "pictures/logo.png"
colour = "#f2c200"
"""


def _forms(text):
    return re.sub(r"\{([\w-]+):(.*?)\}", r'<form lang="\1"><text>\2</text></form>', text)


def photo(size=(2400, 1600)):
    """As a phone saves it: on its side, and with the place where it was taken."""
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = 6, PLACE
    tags.get_ifd(0x8825).update({1: "S", 2: (17.0, 30.0, 0.0)})
    bands = [Image.linear_gradient("L").rotate(turn).resize(size) for turn in (0, 90, 180)]
    Image.merge("RGB", bands).save(saved := io.BytesIO(), "JPEG", exif=tags, comment=PLACE)
    return saved.getvalue()


def sound(seconds=2):
    with wave.open(saved := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return saved.getvalue()


def village(folder):
    ranges = "".join(
        f'<range id="{name}">'
        + "".join(
            f'<range-element id="{key}"><label>{label}</label></range-element>' for key, label in own.items()
        )
        + "</range>"
        for name, own in RANGES.items()
    )
    texts = {
        "village.lift": _forms(
            f'<?xml version="1.0" encoding="UTF-8"?><lift version="0.13">{ENTRIES}</lift>'
        ),
        "village.lift-ranges": _forms(f"<lift-ranges>{ranges}</lift-ranges>"),
        "WritingSystems/qaa.ldml": LDML,
        "dictemb.toml": SETTINGS,
        "about.md": "# Who made it\n\nThe *elders* did. [Write](mailto:a@example.org) <script>1</script>",
        "about.pt.md": "# Quem o fez\n\nOs anciãos.",
    }
    files = {name: text.encode() for name, text in texts.items()}
    for name, content in (files | {"audio/aba.wav": sound(), "pictures/fish.jpg": photo()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name, colour in {"logo": "teal", "rite": "red"}.items():
        Image.new("RGB", (60, 40), colour).save(folder / f"pictures/{name}.png")
    return folder
