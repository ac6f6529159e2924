"""Run the site: a web server and the workers that draw."""

import argparse
import os
import signal
from contextlib import nullcontext, suppress

from toonsite.cli.django_setup import set_up_django
from toonsite.cli.terminal import positive_number, report
from toonsite.ops.errors import ServeError

MAX_PORT = 65_535
PARTS = ("web", "drawings", "curation")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--workers",
        type=positive_number,
        default=min(2, os.cpu_count() or 1),
        metavar="N",
        help="how many pictures are drawn at once (default: %(default)s)",
    )
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run here, when the others run elsewhere"
    )


def run(arguments: argparse.Namespace) -> int:
    from toonsite.ops.listening import listen  # here, so that `draw` does not wait for Django

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _hang_up)
    try:
        # The port comes first, so that a busy one is reported at once and nothing is written.
        port = listen(arguments.host, arguments.port) if "web" in arguments.only else nullcontext()
        with suppress(KeyboardInterrupt), port as listener:
            set_up_django()
            # Their models need Django to be set up.
            from toonsite.jobs.queues import Queue
            from toonsite.ops.serving import serve

            serve(listener, arguments.host, [queue for queue in Queue if queue in arguments.only], arguments.workers)
    except ServeError as error:
        report("toonsite", error)
        return 1
    return 0


def _hang_up(*_: object) -> None:
    """Closing the terminal stops the site. The signal can come twice, and must not cut the stopping short."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > MAX_PORT:
        raise argparse.ArgumentTypeError(f"must be a number from 0 to {MAX_PORT}, not {text!r}")
    return int(text)
