import dictemb
from dictemb.cli.flags import with_project


@with_project("read", "build", "publication", "fields")
def command(project: dictemb.Project) -> None:
    """Let an assistant use the dictionary: an MCP server on standard input and output."""
    from dictemb.project.edition import edition
    from dictemb.web.assistant import create_server

    create_server(edition(project).lexicon).run()
