import os

import anyio
from mcp import Client, StdioServerParameters

from tests.web.serving import DICTEMB

HONEYPOT = "a fake server that lures intruders"
CALLS = {
    "alias": ("look_up", {"term": "cdr"}),
    "typo": ("look_up", {"term": "baner grabbing"}),
    "search": ("search", {"description": "ask a server for its version", "pos": "verb", "k": 1}),
    "reworded": ("check_definition", {"definition": f"{HONEYPOT} in", "term": "decoy"}),
    "new": ("check_definition", {"definition": "rebuilding telephone doors for others", "term": "Probe"}),
    "gloss": ("gloss", {"text": "They probe the honey trap, and they run."}),
    "bad tag": ("search", {"description": HONEYPOT, "tag": "cookery"}),
    "empty": ("look_up", {"term": " "}),
}


def test_the_sdks_client_uses_every_tool(glossary):
    program, *arguments = [*DICTEMB, "mcp", str(glossary)]

    async def talk():
        async with Client(
            StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
        ) as client:
            tools = (await client.list_tools()).tools
            return tools, {name: await client.call_tool(*call) for name, call in CALLS.items()}

    tools, results = anyio.run(talk)
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {
        name for name, _ in CALLS.values()
    }
    assert [name for name, result in results.items() if result.is_error] == ["bad tag", "empty"]
    assert "No sense has the tag 'cookery'" in results["bad tag"].content[0].text
    alias, typo, search, reworded, new, gloss, *_ = (result.structured_content for result in results.values())
    assert (len(alias["entries"]), len(alias["nearest"])) == (2, 5)
    assert (typo["entries"], typo["suggestions"]) == ([], ["Banner Grabbing"])
    assert [result["word"] for result in search["results"]] == ["probe"]
    assert search["fits"]
    assert (reworded["already_there"], reworded["nearest"][0]["word"], reworded["has_entry"]) == (
        "yes",
        "honeypot",
        [],
    )
    assert (new["already_there"], new["has_entry"]) == ("no", ["probe"])
    assert [(each["written"], each["word"], each["fits"]) for each in gloss["words"]] == [
        ("probe", "probe", True),
        ("honey trap", "honeypot", True),
    ]
    assert gloss["no_entry"] == ["They", "the", "and", "they", "run"]
