"""`toonsite serve` on loopback, as a user runs it."""

import os
import re
import secrets
import signal
import sqlite3
import stat
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psycopg
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from psycopg.types.string import TextLoader

from tests.waiting import PATIENCE, wait_for

TOONSITE = Path(sys.executable).with_name("toonsite")
PASSWORD = "correct-horse-9-battery"
GROUPS = {"curator": "Curators", "moderator": "Moderators"}
JOB_TABLES = ("curation_task", "sets_archive", "sets_bust", "studio_drawing", "studio_rendition")


def running_processes() -> dict[int, int]:
    """The parent of every process that has not ended, by process id."""
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True).splitlines()
    return {int(pid): int(parent) for pid, parent, state in map(str.split, rows) if not state.startswith("Z")}


def descendants_of(pid: int) -> set[int]:
    parents = running_processes()
    family = [pid]
    for member in family:
        family.extend(child for child, parent in parents.items() if parent == member)
    return set(family[1:])


def is_stopped(pid: int) -> bool:
    """Whether every thread has stopped. They run on for a moment after the signal is sent."""
    states = subprocess.check_output(["ps", "-L", "-o", "stat=", "-p", str(pid)], text=True).split()
    return all(state.startswith("T") for state in states)


def contents_of(folder: Path) -> dict[Path, os.stat_result]:
    """Every file and folder under it. A running site's come and go meanwhile, which `rglob` and `stat` do not bear."""
    contents = {}
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            with suppress(FileNotFoundError):
                contents[path] = path.stat()
    return contents


class RunningSite:
    def __init__(self, folder: Path, *arguments: str, environment: Mapping[str, str] = {}) -> None:
        """Of Toonsite's variables it gets only those in `environment`, so it can reach nobody's real site."""
        folder.mkdir(exist_ok=True)
        self.data = folder / "data"
        self.log = folder / "serve.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TOONSITE_")}
        self.environment = {**inherited, "TOONSITE_DATA": str(self.data), **environment}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [TOONSITE, "serve", "--port", "0", "--workers", "1", *arguments],
                env=self.environment,
                stdout=log,
                stderr=log,
                umask=0o022,  # a shell's usual one, not this process's
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE)
        print(self.output, file=sys.stderr)  # pytest shows it if the test has failed

    @property
    def output(self) -> str:
        return self.log.read_text()

    def wait_until_ready(self) -> Self:
        def announcement() -> re.Match[str] | None:
            assert self.process.poll() is None, self.output
            return re.search(r"ready at (http://\S+:(\d+)/)|workers are ready", self.output)

        match = wait_for(announcement)
        self.url, self.port = match[1], int(match[2] or 0)
        return self

    def database(self) -> "closing[Any]":
        """Each statement commits by itself. As SQLite does, PostgreSQL gives JSON as text."""
        if url := self.environment.get("TOONSITE_DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
            connection.adapters.register_loader("jsonb", TextLoader)
            return closing(connection)
        return closing(sqlite3.connect(self.data / "toonsite.sqlite3", timeout=20, isolation_level=None))

    def query(self, sql: str) -> list[Any]:
        with self.database() as database:
            cursor = database.execute(sql)
            return list(cursor.fetchall()) if cursor.description else []

    def make_user(self, role: str | None = None) -> str:
        """The name of a new account with `PASSWORD`. `role` is "curator", "moderator" or "admin"."""
        name, is_admin = f"{role or 'user'}-{secrets.token_hex(3)}", role == "admin"
        password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
        [(user_id,)] = self.query(
            "INSERT INTO auth_user (username, password, is_superuser, is_staff, is_active, date_joined, email,"
            f" first_name, last_name) VALUES ('{name}', '{password}', {is_admin}, {is_admin}, TRUE, CURRENT_TIMESTAMP,"
            " '', '', '') RETURNING id"
        )
        if role in GROUPS:
            group = f"SELECT {user_id}, id FROM auth_group WHERE name = '{GROUPS[role]}'"
            self.query(f"INSERT INTO auth_user_groups (user_id, group_id) {group}")
        return name

    def child(self, mark: str) -> int:
        """The process of `serve` that has this in its command, such as "web_server" or "queues=drawings"."""
        listing = ["ps", "-ww", "-o", "pid=,args=", "--ppid", str(self.process.pid)]
        rows = subprocess.check_output(listing, text=True).splitlines()
        return next(int(row.split()[0]) for row in rows if mark in row)

    def worker_pids(self, queue: str = "drawings") -> list[int]:
        """Those that are ready and have not ended."""
        names = self.query(f"SELECT name FROM jobs_worker WHERE queue = '{queue}'")
        return sorted({int(name.rpartition(":")[2]) for (name,) in names} & descendants_of(self.process.pid))

    @contextmanager
    def worker_paused(self) -> Iterator[None]:
        """So that a drawing waits, however fast it would be drawn."""
        [pid] = wait_for(self.worker_pids)
        # Holding SQLite's write lock makes sure that the worker is not stopped while it has it.
        with self.database() as database:
            database.execute("BEGIN" if "TOONSITE_DATABASE_URL" in self.environment else "BEGIN IMMEDIATE")
            os.kill(pid, signal.SIGSTOP)
            wait_for(lambda: is_stopped(pid))
        try:
            yield
        finally:
            os.kill(pid, signal.SIGCONT)

    def wait_until_idle(self) -> Self:
        """On a shared site, an earlier test's jobs may still be storing pictures."""
        pending = "select 1 from {} where status in ('queued', 'running')"
        wait_for(lambda: not any(self.query(pending.format(table)) for table in JOB_TABLES))
        return self

    def pictures(self) -> set[Path]:
        """On its own disk."""
        return {path for path, status in contents_of(self.data / "pictures").items() if stat.S_ISREG(status.st_mode)}
