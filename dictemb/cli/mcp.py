from typing import TYPE_CHECKING

from dictemb.cli.source import with_source

if TYPE_CHECKING:
    from dictemb import Lexicon


@with_source
def command(lexicon: "Lexicon") -> None:
    """Let an assistant use the dictionary: an MCP server on standard input and output."""
    from dictemb.web.assistant import create_server

    create_server(lexicon).run()
