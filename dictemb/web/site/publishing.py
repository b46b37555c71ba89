"""`site`: the explorer as plain files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.options import FilePath, as_path
from dictemb.progress import track
from dictemb.project.edition import edition
from dictemb.project.left_out import LeftOut
from dictemb.project.project import AnySource, Project
from dictemb.storage.outputs import writing
from dictemb.web import pages
from dictemb.web.contents import Contents
from dictemb.web.site import runtime as runtimes
from dictemb.web.site.dictionary import dictionary_data
from dictemb.web.site.encoder import browser_encoder, encoder_name, piece_settings
from dictemb.web.site.files import FORMAT, MANIFEST, VERSION, SiteFolder, as_json, is_site, remove_outdated
from dictemb.web.site.meanings import meaning_files
from dictemb.web.site.plain_pages import plain_pages
from dictemb.web.site.schema import schema_script

MAX_SENSES = 25_000
PAPER = "#faf8f4"


@dataclass(frozen=True)
class Site:
    folder: Path
    files: int
    size: int  # in bytes
    download: int  # what a first visit loads
    left_out: LeftOut


def site(source: AnySource, out: FilePath, *, force: bool = False, **options: Any) -> Site:
    """Write the folder `out`, with what is public of the dictionary."""
    project, out = Project.of(source, **options), as_path(out)
    title, licence, runtime = project.publishing.title, project.source.licence, project.publishing.runtime
    given = runtimes.installed(runtime) if runtime else None
    earlier = is_site(out)
    with writing(out, FORMAT, force=force or earlier) as draft:
        public = edition(project)
        lexicon = public.lexicon
        if (senses := len(lexicon.stored.index.ranks)) > MAX_SENSES:
            raise DictembError(
                f"The dictionary has {senses:,} senses, and a site holds at most {MAX_SENSES:,}, as each "
                "reader downloads them all. Publish a part of it, or run dictemb serve."
            )
        folder = SiteFolder(draft)
        download = _write(folder, lexicon, pages.masthead(lexicon, title, licence), given)
    if earlier:
        remove_outdated(out, folder)
    return Site(out, len(folder.sizes), sum(folder.sizes.values()), download, public.left_out)


def _write(
    folder: SiteFolder, lexicon: Lexicon, masthead: dict[str, str], given: runtimes.Runtime | None
) -> int:
    shell, packed = pages.static_files("site"), {}
    # A service worker serves only the folder that it is in.
    shell["offline.js"] = shell.pop("site/offline.js")
    shell["site/schema.js"] = schema_script()
    if encoder := browser_encoder(lexicon):
        pieces, runtime = as_json(piece_settings(encoder)), given or runtimes.downloaded()
        shell["site/runtime.js"] = runtime.script
        packed = {"wasm": runtime.wasm, "graph": encoder.onnx, "pieces": pieces}
    contents = Contents(lexicon)
    packed |= {"dictionary": as_json(dictionary_data(lexicon, contents)), **meaning_files(lexicon)}
    page = pages.templates.get_template("site/index.html")
    shell["index.html"] = page.render(
        masthead, review=False, encoder=encoder_name(lexicon), letters=contents.alphabet.rows
    ).encode()
    shell["manifest.json"] = as_json(_installation(masthead["title"]))
    for name, content in shell.items():
        folder.write(name, content)
    files = {name: folder.pack(content) for name, content in packed.items()}
    names = ["./" if name == "index.html" else name for name in shell]
    folder.write(MANIFEST, as_json({"format": FORMAT, "version": VERSION, "shell": names, "files": files}))
    download = sum(folder.sizes.values())
    total = len(lexicon.headwords) + len(contents.alphabet.rows)
    for name, text in track(plain_pages(lexicon, contents.alphabet, masthead), "Writing pages", total):
        folder.write(name, text.encode(errors="replace"))
    folder.write(".nojekyll", b"")  # or GitHub Pages would run every file through Jekyll
    return download


def _installation(title: str) -> dict[str, Any]:
    icons = [
        {
            "src": f"site/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    colours = {"background_color": PAPER, "theme_color": PAPER}
    return {
        "name": title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "icons": icons,
        **colours,
    }
