import dictemb
from dictemb.cli.flags import with_project


@with_project("read", "build", "publication", "fields")
def command(project: "dictemb.Project") -> None:
    """Let an assistant use the dictionary: an MCP server on standard input and output."""
    from dictemb.web.assistant import run

    run(project)
