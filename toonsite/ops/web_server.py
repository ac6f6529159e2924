"""The web process: `python -m toonsite.ops.web_server FD` serves on a listening socket that it inherits."""

import resource
import socket
import sys

import waitress
from django.conf import settings
from waitress.server import BaseWSGIServer

from synthesis import GIVE_BACK_EVERY, give_back_memory
from toonsite.jobs.repeating import repeat
from toonsite.ops.forwarded import plain_addresses
from toonsite.ops.threads import Channel, Lanes
from toonsite.wsgi import application

OPEN_FILES = 10_000

if __name__ == "__main__":
    from toonsite.ops.request_size import CURATORS_BYTES, SizeCheckingParser  # its models need Django to be set up

    class Parser(SizeCheckingParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if hops := self.headers.get("X_FORWARDED_FOR"):
                self.headers = {**self.headers, "X_FORWARDED_FOR": plain_addresses(hops)}

    # Each file of a curator's import is open until its request ends, and the usual allowance is 1,024.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, most_files), most_files))
    BaseWSGIServer.channel_class, Channel.parser_class = Channel, Parser
    repeat("Giving back memory", give_back_memory, GIVE_BACK_EVERY)
    # Waitress gives a request a thread only once it has all arrived, so slow and idle browsers hold none.
    waitress.serve(
        application,
        sockets=[socket.socket(fileno=int(sys.argv[1]))],
        _dispatcher=Lanes(),
        outbuf_high_watermark=2**19,  # how far an answer is written ahead of its reader
        # It then goes on reading, and so can tell a call to the API that its client has left.
        channel_request_lookahead=1,
        connection_limit=900,
        asyncore_use_poll=True,
        recv_bytes=2**16,
        max_request_body_size=CURATORS_BYTES,
        ident="Toonsite",
        **settings.PROXY,
    )
