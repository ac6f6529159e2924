import hashlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from synthesis.face.detection import find_largest_face
from synthesis.face.networks import MODELS
from tests.synthesis.face.pictures import astronaut, hopper

FORKING = """
import multiprocessing, threading, warnings
from skimage import data
from synthesis.face.detection import find_largest_face

def size(_=None):
    return find_largest_face(data.astronaut()).size

def keep_busy():
    while not done.is_set():
        size()

warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about forking with threads
expected, done = size(), threading.Event()
threading.Thread(target=keep_busy).start()
with multiprocessing.get_context("fork").Pool(2) as pool:
    done.set()
    print(pool.map(size, range(4)) == [expected] * 4)
"""


def test_mediapipes_models_match_their_checksums():
    sums = {name: digest for digest, name in map(str.split, (MODELS / "SHA256SUMS").read_text().splitlines())}
    ours = {"parser.tflite", "matte.tflite", "cartoon_parser.tflite"}
    assert {path.name for path in MODELS.glob("*.tflite")} - ours <= sums.keys()
    assert {name: hashlib.sha256((MODELS / name).read_bytes()).hexdigest() for name in sums} == sums


def test_threads_get_the_answers_that_one_thread_gets():
    photos = [astronaut(), hopper()] * 4
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(find_largest_face, photos))
    for photo, face in zip(photos, together, strict=True):
        assert np.array_equal(face.points, find_largest_face(photo).points)


def test_a_process_forked_in_mid_search_finds_faces_and_exits_silently():
    result = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout, result.stderr) == (0, "True\n", "")
