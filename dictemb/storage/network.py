"""Why a download failed, where something between this machine and the server is the cause."""

import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

LOGIN_PAGE = (
    "a web page came in place of the data, as from a network's login page or its filter. "
    "Open any site in a browser and log in, or ask for access to {host}"
)


def host_of(url: str) -> str:
    """Without the password that the address may hold."""
    return urlsplit(url if "//" in url else f"//{url}").netloc.rpartition("@")[2]


def is_web_page(start: bytes) -> bool:
    return (
        start[:1000].lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!", b"<html", b"<head", b"<?xml"))
    )


def obstacle(error: BaseException, url: str) -> str | None:
    """The cause and its remedy, or None if the server itself has answered or is simply out of reach.

    The clients use different HTTP libraries, so their errors are told by what all of them have in common.
    """
    chain, host = list(_causes(error)), host_of(url)
    if any(
        isinstance(each, ssl.SSLCertVerificationError) or "CERTIFICATE_VERIFY" in str(each) for each in chain
    ):
        return (
            f"the certificate of {host} is not trusted, as happens behind a proxy that inspects traffic. "
            "Set SSL_CERT_FILE and REQUESTS_CA_BUNDLE to the file with your network's certificate"
        )
    reply = getattr(error, "response", None)
    status = None if reply is None else reply.status_code
    proxy = None if proxy_bypass(host) else getproxies().get(urlsplit(url).scheme) or getproxies().get("all")
    named = f"the proxy {host_of(proxy)}" if proxy else "a proxy"
    if status == 407 or (proxy and any("407 " in str(each) for each in chain)):
        return f"{named} asks for a login (HTTP 407). Set HTTPS_PROXY=http://USER:PASSWORD@HOST:PORT"
    if status == 511:
        return LOGIN_PAGE.format(host=host)
    if reply is None and proxy:
        return f"{named} cannot be reached, or gives no access to {host}. Check HTTPS_PROXY and HTTP_PROXY"
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(20):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
