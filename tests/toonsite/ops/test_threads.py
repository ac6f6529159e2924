"""Neither uploads nor slow readers take the threads that pages need."""

import socket
import threading
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from waitress import create_server, wasyncore

from tests.toonsite.pictures import encoded
from tests.visitor import Visitor
from tests.waiting import PATIENCE, wait_for
from toonsite.ops.threads import FOR_PAGES, FOR_UPLOADS, UPLOAD_BYTES, Channel, Lanes

CROWD = FOR_PAGES + 4


def test_paused_exports_hold_up_nobody_and_are_whole_when_read(site):
    ada = Visitor(site.port).log_in(site.make_user())
    # More than the sockets hold between them.
    ada.upload(encoded(np.random.default_rng(0).integers(0, 256, (1700, 1700, 4), np.uint8), compress_level=0).read())
    threads = Path(f"/proc/{site.child('web_server')}/task")
    count = len(list(threads.glob("*")))

    with ExitStack() as stack:
        answers = []
        for _ in range(CROWD):
            connection = stack.enter_context(closing(ada.connect()))
            connection.connect()
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**17)
            connection.request("GET", "/accounts/export", headers={"Cookie": ada.cookie_header})
            answers.append(stack.enter_context(connection.getresponse()))
        assert Visitor(site.port).get("/healthz").status == 200
        with ZipFile(BytesIO(answers[0].read())) as archive:
            assert archive.testzip() is None and "data.json" in archive.namelist()
    wait_for(lambda: len(list(threads.glob("*"))) <= count)


def test_a_page_is_answered_while_more_uploads_wait_than_there_are_threads():
    decoded, stopped = threading.Event(), threading.Event()

    def application(request, start_response):
        if request["REQUEST_METHOD"] == "POST":
            decoded.wait()
        start_response("204 No Content", [])
        return []

    lanes, sockets = Lanes(), {}
    server = create_server(application, sockets, _dispatcher=lanes, listen="127.0.0.1:0")
    server.channel_class = Channel

    def serve():
        while not stopped.is_set():
            wasyncore.poll2(0.05, sockets)
        wasyncore.close_all(sockets)

    loop = threading.Thread(target=serve)
    loop.start()
    visitor = Visitor(int(server.effective_port))
    with ExitStack() as stack:
        stack.callback(loop.join, PATIENCE)
        stack.callback(stopped.set)
        stack.callback(lanes.shutdown)
        stack.callback(decoded.set)
        uploads = [stack.enter_context(closing(visitor.connect())) for _ in range(CROWD)]
        for upload in uploads:
            upload.request("POST", "/", bytes(UPLOAD_BYTES + 1))
        wait_for(lambda: len(lanes.uploads.queue) == CROWD - FOR_UPLOADS)
        assert visitor.get("/").status == 204
        decoded.set()
        assert {upload.getresponse().status for upload in uploads} == {204}
