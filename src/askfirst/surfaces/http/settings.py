"""How the HTTP server is exposed and limited."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Annotated

from askfirst.errors import InputError
from askfirst.surfaces.flags import Group, setting
from askfirst.surfaces.http.organisation import Organisation
from askfirst.surfaces.service.options import Deadlines

MAX_BODY_BYTES = 8 * 2**20
"""The default largest request: room for a large rulebook, or a long history of snapshots."""
MAX_REQUESTS_PER_MINUTE = 120_000
"""The default for one client address, which may be a whole office or another program."""
MIN_TOKEN_LENGTH = 8


@dataclass(frozen=True)
class ServerSettings:
    """Settings that would expose the server by accident cannot be constructed."""

    deadlines: Annotated[Deadlines, Group(Deadlines)] = field(default_factory=Deadlines)
    host: Annotated[
        str,
        setting(
            "host", "ADDRESS", "Where to listen. Beyond loopback it needs a token or --public."
        ),
    ] = "127.0.0.1"
    port: Annotated[int, setting("port", "N", "0 takes any free port.", min=0, max=65535)] = 8000
    token: Annotated[
        str | None, setting("token", "SECRET", "What clients must send. Prefer ASKFIRST_TOKEN.")
    ] = field(default=None, repr=False)
    public: Annotated[bool, setting("public", None, "Let anyone in, with no token.")] = False
    allowed_hosts: Annotated[
        list[str] | None, setting("allow-host", "NAME", "A Host header to accept. Repeat for more.")
    ] = None
    max_body_bytes: Annotated[
        int, setting("max-body", "BYTES", "A larger request gets 413.", min=1)
    ] = MAX_BODY_BYTES
    requests_per_minute: Annotated[
        int, setting("rate-limit", "N", "Requests a minute from one address; then 429.", min=1)
    ] = MAX_REQUESTS_PER_MINUTE
    keep_days: Annotated[
        float | None,
        setting("keep-days", "DAYS", "Delete investigations left alone for this long."),
    ] = None
    workers: Annotated[
        int | None,
        setting(
            "workers", "N", "Processes that take requests. By default, one for each core.", min=1
        ),
    ] = None
    organisation: Annotated[Organisation, Group(Organisation)] = field(default_factory=Organisation)

    def __post_init__(self) -> None:
        if self.token is None and not (self.loopback or self.public):
            raise InputError(
                f"other machines can reach {self.host!r}, so set ASKFIRST_TOKEN to a secret that "
                "clients must send, or pass --public to let anyone in"
            )
        if self.token is not None and not _is_usable(self.token):
            raise InputError(
                f"the token must be at least {MIN_TOKEN_LENGTH} ASCII characters, with no spaces"
            )
        for name in self.allowed_hosts or ():
            if "*" in name.removeprefix("*.") or "/" in name or ":" in name.rpartition("]")[2]:
                raise InputError(
                    f"--allow-host {name!r} must be a bare name, such as example.org or "
                    "*.example.org, with no scheme or port"
                )
        if (self.workers or 1) > 1 and not hasattr(os, "fork"):
            raise InputError("--workers must be 1 on this system; heavy work still uses every core")
        if self.keep_days is not None and not 0 < self.keep_days <= 36_500:
            raise InputError("--keep-days must be more than 0, and at most 36500")

    @property
    def loopback(self) -> bool:
        """Whether only this machine can connect."""
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def url_host(self) -> str:
        """The host as it is written in a URL."""
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def host_names(self) -> list[str]:
        """The Host headers accepted. On loopback this stops other sites' pages rebinding to us."""
        if not (self.loopback or self.allowed_hosts):
            return ["*"]
        return ["localhost", "127.0.0.1", "[::1]", self.url_host, *(self.allowed_hosts or ())]


def _is_usable(token: str) -> bool:
    return len(token) >= MIN_TOKEN_LENGTH and all("!" <= character <= "~" for character in token)
