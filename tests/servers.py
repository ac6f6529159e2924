"""Real PostgreSQL, Redis and S3 servers on loopback, each new and empty, for tests and benchmarks.

with started("postgresql", "redis") as environment: ...
"""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import psycopg
import redis

from tests.waiting import PATIENCE, wait_for
from toonsite.storage.bucket import BucketStorage

# Such as "postgresql redis": the tests then run on new servers of these kinds, in place of the data folder.
CHOSEN = set(os.environ.get("TOONSITE_TEST_SERVERS", "").split())
# For passwords: whatever means something in a URL, or in a list of them.
AWKWARD = "a/b#c?d,e;f@g:h+i[j]k%l m"
# Debian keeps PostgreSQL's programs off the PATH.
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Server:
    """`stop` and `start` keep its port and its files, as an outage would."""

    program: str
    environment: dict[str, str]  # that makes Toonsite use it
    stop_signal = signal.SIGKILL

    def __init__(self) -> None:
        [self.port] = free_ports(1)
        self.folder = Path(tempfile.mkdtemp(prefix="toonsite-server-"))
        self.log = self.folder / "log"
        self.options: dict[str, Any] = {"cwd": self.folder}

    @classmethod
    def executable(cls) -> str | None:
        return shutil.which(cls.program, path=SEARCH_PATH)

    def arguments(self) -> list[str]:
        raise NotImplementedError

    def knock(self) -> None:
        """Raise unless it is ready."""
        raise NotImplementedError

    def start(self) -> None:
        with self.log.open("a") as log:
            command = [self.executable() or self.program, *self.arguments()]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.options)
        wait_for(self._answers)

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)

    def _answers(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()
        with suppress(Exception):
            self.knock()
            return True
        return False

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(Server):
    program = "postgres"
    stop_signal = signal.SIGQUIT  # at once, and with its children

    def __init__(self) -> None:
        super().__init__()
        if os.geteuid() == 0:  # which PostgreSQL refuses
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        password = secrets.token_hex(8) + AWKWARD
        (self.folder / "password").write_text(password)
        (self.folder / "password").chmod(0o644)
        self.url = f"postgresql://toonsite:{quote(password, safe='')}@127.0.0.1:{self.port}/postgres"
        self.environment = {"TOONSITE_DATABASE_URL": self.url}

    def arguments(self) -> list[str]:
        if not (self.folder / "data").exists():
            initdb = Path(str(self.executable())).with_name("initdb")
            choices = "--username=toonsite --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync"
            subprocess.run([initdb, *choices.split(), "data"], stdout=subprocess.DEVNULL, check=True, **self.options)
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def knock(self) -> None:
        psycopg.connect(self.url).close()


class Redis(Server):
    """It saves nothing, so a stop loses every message."""

    program = "redis-server"

    def __init__(self) -> None:
        super().__init__()
        # Its own, so that a process which once had this port, or drew the same one, cannot send messages here.
        self.password = secrets.token_hex(8) + AWKWARD
        self.url = f"redis://:{quote(self.password, safe='')}@127.0.0.1:{self.port}/0"
        self.environment = {"TOONSITE_REDIS_URL": f"redis://:{self.password}@127.0.0.1:{self.port}/0"}  # as it is typed

    def arguments(self) -> list[str]:
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--requirepass", self.password]

    def knock(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.ping()


class S3(Server):
    """SeaweedFS, with one bucket and one pair of keys."""

    program = "weed"

    def __init__(self) -> None:
        super().__init__()
        self.url, access_key, secret_key = f"http://127.0.0.1:{self.port}", secrets.token_hex(8), secrets.token_hex(16)
        values = {"BUCKET": "toonsite", "ENDPOINT": self.url, "ACCESS_KEY": access_key, "SECRET_KEY": secret_key}
        self.environment = {f"TOONSITE_S3_{name}": value for name, value in values.items()}
        self.storage = BucketStorage(
            bucket_name="toonsite",
            endpoint_url=self.url,
            access_key=access_key,
            secret_key=secret_key,
            region_name="us-east-1",
        )
        keys = [{"accessKey": access_key, "secretKey": secret_key}]
        identity = {"name": "toonsite", "credentials": keys, "actions": ["Admin"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        parts = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
        ports = [port for port in free_ports(8) if port != self.port]
        self.ports = [f"-{name}={port}" for name, port in zip([*parts, "s3.port.grpc"], ports, strict=False)]

    def arguments(self) -> list[str]:
        where = ["-dir=.", "-ip=127.0.0.1", f"-s3.port={self.port}", *self.ports, "-s3.port.iceberg=0"]
        sockets = [f"-{part}.localSocket={self.folder / part}.sock" for part in ("filer", "s3")]
        sizes = ["-master.volumeSizeLimitMB=256", "-volume.max=40"]
        return ["server", "-s3", "-s3.config=s3.json", "-master.telemetry=false", *where, *sockets, *sizes]

    def knock(self) -> None:
        with suppress(self.storage.connection.meta.client.exceptions.ClientError):  # It exists already.
            self.storage.bucket.create()
        self.storage.bucket.put_object(Key="knock", Body=b"knock").delete()


SERVERS: dict[str, type[Server]] = {"postgresql": PostgreSQL, "redis": Redis, "s3": S3}


@contextmanager
def started(*names: str) -> Iterator[dict[str, str]]:
    """The environment variables that point Toonsite at these servers, which run until the block ends."""
    with ExitStack() as stack:
        servers = [stack.enter_context(SERVERS[name]()) for name in names]
        yield {name: value for server in servers for name, value in server.environment.items()}
