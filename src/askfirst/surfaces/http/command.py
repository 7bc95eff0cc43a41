"""`askfirst serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from askfirst.surfaces.cli.options import Ask, DataDir, Model, ModelUrl, Strict, Today
from askfirst.surfaces.extras import needing_extras
from askfirst.surfaces.http.organisation import Organisation
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.options import Deadline, Deadlines, ModelDeadline, ServedRules
from askfirst.surfaces.settings import load_config


def _option(name: str, metavar: str | None, help: str, **bounds: Any) -> Any:
    """A flag that can also be set by the ASKFIRST_ variable of the same name."""
    variable = "ASKFIRST_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, help=help, **bounds)


Host = Annotated[
    str,
    _option("host", "ADDRESS", "Where to listen. Beyond loopback it needs a token or --public."),
]
Port = Annotated[int, _option("port", "N", "0 takes any free port.", min=0, max=65535)]
Token = Annotated[
    str | None, _option("token", "SECRET", "What clients must send. Prefer ASKFIRST_TOKEN.")
]
Public = Annotated[bool, _option("public", None, "Let anyone in, with no token.")]
AllowHost = Annotated[
    list[str] | None, _option("allow-host", "NAME", "A Host header to accept. Repeat for more.")
]
MaxBody = Annotated[int, _option("max-body", "BYTES", "A larger request gets 413.", min=1)]
RateLimit = Annotated[
    int, _option("rate-limit", "N", "Requests a minute from one address; then 429.", min=1)
]
KeepDays = Annotated[
    float | None, _option("keep-days", "DAYS", "Delete investigations left alone for this long.")
]
Workers = Annotated[
    int | None,
    _option("workers", "N", "Processes that take requests. By default, one for each core.", min=1),
]
Name = Annotated[str | None, _option("name", "TEXT", "The organisation whose page it is.")]
Logo = Annotated[Path | None, _option("logo", "FILE", "Its logo: SVG, PNG, JPEG or WebP.")]
Accent = Annotated[str, _option("accent", "COLOUR", "Its colour, such as '#00703c'.")]
PrivacyUrl = Annotated[str | None, _option("privacy-url", "URL", "Its privacy notice.")]
AllowOrigin = Annotated[
    list[str] | None,
    _option("allow-origin", "URL", "A site that may frame the page and call the API. Repeatable."),
]


def serve(
    rules: ServedRules = None,
    ask: Ask = False,
    strict: Strict = False,
    today: Today = None,
    data_dir: DataDir = None,
    model: Model = None,
    model_url: ModelUrl = None,
    deadline: Deadline = Deadlines.work,
    model_deadline: ModelDeadline = Deadlines.model,
    host: Host = ServerSettings.host,
    port: Port = ServerSettings.port,
    token: Token = None,
    public: Public = False,
    allow_host: AllowHost = None,
    max_body: MaxBody = ServerSettings.max_body_bytes,
    rate_limit: RateLimit = ServerSettings.requests_per_minute,
    keep_days: KeepDays = None,
    workers: Workers = None,
    name: Name = None,
    logo: Logo = None,
    accent: Accent = Organisation.accent,
    privacy_url: PrivacyUrl = None,
    allow_origin: AllowOrigin = None,
) -> None:
    """Serve the web page and the HTTP API."""
    settings = ServerSettings(
        host=host,
        port=port,
        token=token,
        public=public,
        allowed_hosts=tuple(allow_host or ()),
        max_body_bytes=max_body,
        requests_per_minute=rate_limit,
        keep_days=keep_days,
        workers=workers,
        deadlines=Deadlines(deadline, model_deadline),
        organisation=Organisation(name, logo, accent, privacy_url, tuple(allow_origin or ())),
    )
    with needing_extras("serve"):
        from askfirst.surfaces.http.server import run

    run(
        load_config(
            ask=ask, strict=strict, today=today, data_dir=data_dir, model=model, model_url=model_url
        ),
        settings,
        rules,
    )
