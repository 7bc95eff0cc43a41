"""`askfirst mcp`."""

from askfirst.surfaces.cli.options import Ask, DataDir, Model, ModelUrl, Strict, Today
from askfirst.surfaces.extras import needing_extras
from askfirst.surfaces.service.options import Deadline, Deadlines, ModelDeadline, ServedRules
from askfirst.surfaces.settings import load_config


def mcp(
    rules: ServedRules = None,
    ask: Ask = False,
    strict: Strict = False,
    today: Today = None,
    data_dir: DataDir = None,
    model: Model = None,
    model_url: ModelUrl = None,
    deadline: Deadline = Deadlines.work,
    model_deadline: ModelDeadline = Deadlines.model,
) -> None:
    """Serve an assistant over MCP, on standard input and output."""
    with needing_extras("mcp"):
        from askfirst.surfaces.mcp.server import run

    run(
        load_config(
            ask=ask, strict=strict, today=today, data_dir=data_dir, model=model, model_url=model_url
        ),
        rules,
        Deadlines(deadline, model_deadline),
    )
