"""The API on the real server and worker."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader
from urllib3 import encode_multipart_formdata

from tests.toonsite.api.steps import Program, refusal
from tests.visitor import Visitor
from tests.waiting import PATIENCE, wait_for
from toonsite.api.waiting import PLACES, PLACES_OF_AN_ACCOUNT
from toonsite.ops.request_size import ANYONES_BYTES

MANUAL = (Path(__file__).parents[3] / "docs" / "using" / "api.md").read_text()
RUNNERS = {
    "bash": ("curl", ["bash", "-ec"], {"me.png": b"\x89PNG", "avatar.svg": b"<svg"}),
    "python": (sys.executable, [sys.executable, "-c"], {"face-1.png": b"\x89PNG"}),
    "javascript": ("node", ["node", "--input-type=module", "-e"], {"me.webp": b"WEBP"}),
}


@pytest.mark.parametrize("language", RUNNERS)
def test_the_manuals_examples_run(site, program, portrait_file, tmp_path, language):
    needed, command, results = RUNNERS[language]
    if not shutil.which(needed):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{needed} is not installed")
    shutil.copy(portrait_file, tmp_path / "me.jpg")
    environment = os.environ | {"TOKEN": program.secret, "no_proxy": "*"}
    for example in re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE):
        code = example.replace("http://127.0.0.1:8000/", site.url)
        subprocess.run([*command, code], cwd=tmp_path, env=environment, check=True, timeout=PATIENCE)
    for name, signature in results.items():
        assert signature in (tmp_path / name).read_bytes()[:100]
    assert program.secret not in site.output


def finished(program, job):
    return wait_for(lambda: program.get(job.json()["url"]).json()["file_url"])


def test_faces_documents_and_packs(program, portrait_file, faceless_file):
    def upload(path):
        return program.post(f"{program.root}/photos", files={"photo": path.read_bytes()}).json()["url"]

    assert program.get(f"{upload(faceless_file)}/faces").json() == {"items": []}
    photo = upload(portrait_file)
    [face] = program.get(f"{photo}/faces").json()["items"]
    left, top, right, bottom = face["box"]
    assert 0.3 < left < 0.44 < right < 0.6
    assert 0.05 < top < 0.22 < bottom < 0.4
    file = finished(program, program.post(f"{photo}/drawings", json={"style": "toon", "size": 128}))
    assert Image.open(BytesIO(program.get(file, params={"size": 512}).content)).width == 512
    [page] = PdfReader(BytesIO(program.post(file, json={"format": "pdf", "caption": "Hello"}).content)).pages
    assert "Hello" in page.extract_text()
    pack = program.get(finished(program, program.post(f"{photo}/packs")))
    assert "smile.webp" in ZipFile(BytesIO(pack.content)).namelist()


def test_repeats_that_are_sent_at_once_make_one_thing(site, program, portrait_file):
    def at_once(address, key, **more):
        with ThreadPoolExecutor(6) as pool:
            headers = {"Idempotency-Key": key}
            [url] = set(pool.map(lambda _: program.post(address, headers=headers, **more).json()["url"], range(6)))
        return url

    before = site.wait_until_idle().pictures()
    photo = at_once(f"{program.root}/photos", "a", files={"photo": portrait_file.read_bytes()})
    with site.worker_paused():
        at_once(f"{photo}/drawings", "b")
        assert site.query("SELECT count(*) FROM studio_drawing WHERE status = 'queued'") == [(1,)]
        program.delete(photo)
    assert site.pictures() <= before


def test_waiting_calls_are_few_hold_up_no_page_and_end_with_their_clients(site, program, portrait_file):
    fields = {"photo": ("me.jpg", portrait_file.read_bytes())}
    body, kind = encode_multipart_formdata(fields)

    def start(caller, count):
        waiting = len(site.query("SELECT id FROM api_call"))
        for _ in range(count):
            connection = connections.enter_context(closing(Visitor(site.port).connect()))
            connection.request("POST", "/api/v1/draw", body, {**caller.headers, "Content-Type": kind})
        wait_for(lambda: len(site.query("SELECT id FROM api_call")) == waiting + count)
        refused = caller.post(f"{caller.root}/draw", files=fields)
        assert int(refused.headers["Retry-After"]) > 0
        return refusal(refused)

    with Program(site) as other, site.wait_until_idle().worker_paused():
        with ExitStack() as connections:
            assert start(program, PLACES_OF_AN_ACCOUNT) == (429, "too_many_jobs")
            assert start(other, PLACES - PLACES_OF_AN_ACCOUNT) == (503, "busy")
            assert Visitor(site.port).get("/").status == 200
        wait_for(lambda: not site.query("SELECT id FROM api_call"))
        wait_for(lambda: not [path for path in site.pictures() if path.parent.name == "calls"])
    wait_for(lambda: program.post(f"{program.root}/draw", {"size": 64}, files=fields).status_code == 200)


@pytest.mark.parametrize(
    ("length", "status", "code"), [(ANYONES_BYTES + 1, 413, "too_large"), ("x", 400, "bad_request")]
)
def test_the_web_servers_own_refusals_are_json(site, length, status, code):
    with closing(Visitor(site.port).connect()) as connection:
        connection.request("POST", "/api/v1/draw", None, {"Content-Length": length})
        response = connection.getresponse()
        assert (response.status, response.headers["Content-Type"]) == (status, "application/json")
        assert json.load(response)["code"] == code
