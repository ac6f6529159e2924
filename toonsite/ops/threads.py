"""Which of the web server's threads answers a request, so that uploads and slow readers never hold up a page."""

import threading

from django.db import connections
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

# Up to 6 of them wait for the studio's news, and 6 for the API's calls.
FOR_PAGES = 16
# Uploads are decoded one at a time, and then up to 6 wait as calls to the API.
FOR_UPLOADS = 8
UPLOAD_BYTES = 100_000

_this_thread = threading.local()


class Lane(ThreadedTaskDispatcher):
    """Threads with a queue of their own."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.wanted, self.changing = 0, threading.Lock()
        self.add_threads(count)

    def add_threads(self, count: int) -> None:
        with self.changing:
            self.wanted += count
            self.set_thread_count(self.wanted)


class Lanes:
    """Takes the place of Waitress's dispatcher."""

    def __init__(self) -> None:
        self.pages, self.uploads = Lane(FOR_PAGES), Lane(FOR_UPLOADS)

    def add_task(self, channel: "Channel") -> None:
        channel.lane = self.uploads if channel.requests[0].body_bytes_received > UPLOAD_BYTES else self.pages
        channel.lane.add_task(channel)  # type: ignore[arg-type]

    def shutdown(self) -> None:
        self.pages.shutdown()
        self.uploads.shutdown()


class Channel(HTTPChannel):
    """A file is sent without a thread, but a ZIP that is written as it goes keeps one for as long as its reader likes.

    So when a thread first has to wait for its reader, another stands in for it until that answer ends.
    """

    lane: Lane

    def service(self) -> None:
        lane, _this_thread.is_replaced = self.lane, False
        try:
            super().service()
        finally:
            if _this_thread.is_replaced:
                lane.add_threads(-1)

    def _flush_outbufs_below_high_watermark(self) -> None:
        if self.total_outbufs_len > self.adj.outbuf_high_watermark and not _this_thread.is_replaced:
            _this_thread.is_replaced = True
            self.lane.add_threads(1)
            connections.close_all()  # PostgreSQL allows only so many.
        super()._flush_outbufs_below_high_watermark()  # type: ignore[misc]
