"""dictemb cache: see and clear what is cached."""

from typing import Annotated

import typer


def command(
    clear: Annotated[bool, typer.Option("--clear", help="Delete the entries. Downloads stay.")] = False,
    kind: Annotated[str, typer.Option(help="Only entries of this kind, such as model or corpus.")] = "",
) -> None:
    """List, or clear, the cached models, dictionaries and vectors, from the least recently used."""
    from dictemb.storage.cache import cache_folder, entries, limit, remove_entry
    from dictemb.storage.drafts import remove_abandoned

    if clear:
        remove_abandoned()
    print(f"Cache: {cache_folder()} (at most {limit() / 1e9:g} GB; DICTEMB_CACHE_GB sets that)")
    total = 0
    for entry, size in entries().items():
        if kind and entry.name.rpartition("-")[0] != kind:
            continue
        kept = clear and not remove_entry(entry)
        total += 0 if kept else size
        print(f"{size / 1e6:10,.1f} MB  {entry.name}{'  (in use, so it is kept)' * kept}")
    print(f"{total / 1e6:10,.1f} MB  {'freed' if clear else 'in all'}")
