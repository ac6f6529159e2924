"""The CPU time and memory of a running site's processes, read from /proc."""

import os
from pathlib import Path

from benchmarks.scratch_site import Served
from benchmarks.worker_memory import megabytes
from tests.running_site import descendants_of

# What the commands of each part hold.
WEB, WORKERS = "web_server", "queues=drawings"


def pids_of(site: Served, part: str) -> list[int]:
    return [pid for pid in sorted(descendants_of(site.pid)) if part in _command_of(pid)]


def cpu_seconds(site: Served, part: str) -> float:
    """With that of its children that have ended."""
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids_of(site, part)]
    return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf("SC_CLK_TCK")


def megabytes_of(site: Served, part: str, measure: str = "VmRSS") -> int:
    """Of its largest process. "VmHWM" is the peak."""
    return max(megabytes(pid, measure) for pid in pids_of(site, part))


def _command_of(pid: int) -> str:
    try:
        return Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:  # It has just ended.
        return ""
