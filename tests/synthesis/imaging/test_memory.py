import platform
import subprocess
import sys

import pytest

PROGRAM = """
from synthesis.imaging.memory import _size, give_back_memory

give_back_memory()
start = _size()
kept = [b"x" * (100_000 + number) for number in range(1000)][::50]
for spare_bytes in (200 * 10**6, 50 * 10**6):
    give_back_memory(spare_bytes)
    print((_size() - start) // 10**6)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_the_gaps_between_things_in_use_go_back_once_they_are_more_than_is_spared():
    spared, given_back = map(int, subprocess.check_output([sys.executable, "-c", PROGRAM]).split())
    assert spared > 80 and given_back < 20
