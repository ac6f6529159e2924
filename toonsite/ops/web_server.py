"""The web process: `python -m toonsite.ops.web_server FD` serves on a listening socket that it inherits."""

import socket
import sys

import waitress

from toonsite.photos.formats import MAX_BYTES
from toonsite.wsgi import application

if __name__ == "__main__":
    # Waitress gives a request a thread only once it has all arrived, so slow and idle browsers hold none.
    waitress.serve(
        application,
        sockets=[socket.socket(fileno=int(sys.argv[1]))],
        threads=16,
        connection_limit=900,
        asyncore_use_poll=True,
        # Well over our limit, so that an oversized photo gets our page and not a bare 413.
        max_request_body_size=10 * MAX_BYTES,
        ident="Toonsite",
    )
