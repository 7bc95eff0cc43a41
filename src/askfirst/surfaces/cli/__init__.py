"""The `askfirst` command.

Results go to standard output, and everything about the run to standard error. No failure shows a
traceback, and no user's text is taken for markup or reaches the terminal as a control character.
"""

from __future__ import annotations

import gc
import io
import logging
import os
import sys

from askfirst.errors import InputError
from askfirst.surfaces.cli.console import Status, complain


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    gc.set_threshold(150_000)  # By default, a tenth of start-up goes on collecting nothing.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.lastResort = logging.StreamHandler()
    logging.lastResort.setLevel(logging.WARNING)
    logging.lastResort.setFormatter(logging.Formatter("warning: %(message)s"))
    try:
        from askfirst.surfaces.cli.app import app

        app(prog_name="askfirst")
    except InputError as error:
        complain(str(error))
        sys.exit(Status.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        # What could not be written would otherwise be tried again, noisily, on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(Status.BAD_INPUT)
    except Exception as error:
        if os.environ.get("ASKFIRST_DEBUG") == "true":
            raise
        complain(
            f"a fault in askfirst stopped this ({type(error).__name__}: {error}). "
            "Set ASKFIRST_DEBUG=true to see where."
        )
        sys.exit(Status.FAULT)
    finally:
        gc.freeze()  # Python's last collection, of everything imported, is a fifth of a short run.
