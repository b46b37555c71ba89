"""`site`: the explorer as plain files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.options import FilePath, as_path
from dictemb.project.edition import edition
from dictemb.project.left_out import LeftOut
from dictemb.project.project import AnySource, Project
from dictemb.project.protected import protected
from dictemb.storage.shared_folders import updating
from dictemb.web.display import Display
from dictemb.web.site import runtime as runtimes
from dictemb.web.site.dictionary import dictionary_data
from dictemb.web.site.encoder import encoder_files, encoder_name
from dictemb.web.site.files import (
    FORMAT,
    MANIFEST,
    STYLE,
    VERSION,
    SiteFolder,
    as_json,
    is_site,
    listed_by_manifest,
    short_hash,
)
from dictemb.web.site.meanings import meaning_files
from dictemb.web.site.schema import schema_script

MAX_SENSES = 25_000
UNASKED = 500_000  # bytes. Vectors that need no encoder and are no larger come with the first visit.
MANY_FILES = 20_000  # the lowest limit of the hosts in docs/offline.md
_EDITION = b'<meta name="dictemb-edition" content="%s">'


@dataclass(frozen=True)
class Site:
    folder: Path
    files: int
    size: int  # in bytes
    download: int  # what a first visit loads
    meaning: int  # what a reader loads besides, who asks for search by meaning
    left_out: LeftOut
    notes: tuple[str, ...]  # whatever else the owner should know


def site(source: AnySource, out: FilePath, *, force: bool = False, **options: Any) -> Site:
    """Write the folder `out`, with what is public of the dictionary."""
    project, out = Project.of(source, **options), as_path(out)
    given = runtimes.installed(project.publishing.runtime) if project.publishing.runtime else None
    inputs = [*protected(project), *project.publishing.files]
    with updating(
        out, FORMAT, inputs=inputs, force=force, editable=[STYLE], earlier=listed_by_manifest
    ) as update:
        public = edition(project)
        if (senses := len(public.lexicon.senses)) > MAX_SENSES:
            raise DictembError(
                f"The dictionary has {senses:,} senses, and a site holds at most {MAX_SENSES:,}, as each "
                "reader downloads them all. Publish a part of it, or run dictemb serve."
            )
        folder, display = SiteFolder(update.draft), Display(project, public.lexicon)
        download, meaning = _write_explorer(folder, public.lexicon, display, given)
        for name, content in display.site_files(out if is_site(out) else None):
            folder.write(name, content)
        folder.write(".nojekyll", b"")  # or GitHub Pages would run every file through Jekyll
        left_out = public.left_out
    notes = [*display.notes(), *(f"Kept your {name}. Delete it to get the new one." for name in update.kept)]
    files = len(folder.sizes) + 1  # with the receipt
    if files > MANY_FILES:
        notes.append(f"Some hosts take at most {MANY_FILES:,} files, as Cloudflare Pages' free plan does.")
    return Site(out, files, sum(folder.sizes.values()), download, meaning, left_out, tuple(notes))


def _write_explorer(
    folder: SiteFolder, lexicon: Lexicon, display: Display, given: runtimes.Runtime | None
) -> tuple[int, int]:
    """Gives the bytes of a first visit, and those of search by meaning."""
    shell = display.shell(encoder_name(lexicon)) | {"site/schema.js": schema_script()}
    # A service worker serves only the folder that it is in. The browser keeps it apart from the shell.
    folder.write("offline.js", shell.pop("site/offline.js"))
    if encoder := encoder_files(lexicon):
        runtime = given or runtimes.downloaded()
        shell["site/runtime.js"], encoder["wasm"] = runtime.script, runtime.wasm
    entries = {"dictionary": as_json(dictionary_data(lexicon)), "contents": as_json(display.data())}
    files = {name: folder.pack(part) for name, part in (entries | meaning_files(lexicon) | encoder).items()}
    meaning = sum(sum(file["sizes"]) for name, file in files.items() if name not in entries)
    if not encoder and meaning <= UNASKED:
        first, meaning = list(files), 0
    else:
        first = list(entries)
    hashes = {name: short_hash(content.replace(b"\r", b"")) for name, content in shell.items()}
    name = short_hash(as_json([hashes, files]))
    shell["index.html"] = shell["index.html"].replace(_EDITION % b"", _EDITION % name.encode())
    del hashes["index.html"]
    manifest = {"format": FORMAT, "version": VERSION, "edition": name, "shell": hashes | {"./": name}}
    for path, content in (shell | {MANIFEST: as_json(manifest | {"files": files, "first": first})}).items():
        folder.write(path, content)
    return sum(folder.sizes.values()) - meaning, meaning
