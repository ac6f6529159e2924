"""Twenty users upload ten photos each, all at once, while workers are killed at random. Exits 1 on any fault.

Each also asks for a sticker pack, a matching set or some calls to the API.
The site, and any servers, are started on loopback.
"""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from uuid import UUID
from zipfile import BadZipFile, ZipFile

import synthesis
from benchmarks.customer import Customer
from benchmarks.photos import files_in
from synthesis.stickers import STICKERS
from tests import servers
from tests.running_site import RunningSite

USERS, DRAWINGS_EACH, PEOPLE_IN_A_SET, CALLS_EACH = 20, 10, 5, 5
TABLES = ("studio_drawing", "studio_pack", "sets_bust", "sets_export", "sets_archive", "api_call")
PNG = b"\x89PNG"
MOST_SECONDS = 30 * 60
# Not seconds, or on a slow machine no worker would live long enough to draw.
JOBS_BETWEEN_KILLS = 3, 15
SHARE_OF_KILLS_AT_THE_PARENT = 0.2
# The database itself notes each time that a job is ended, so the count does not rest on the code under test.
ENDINGS = "CREATE TABLE endings (kind text, id text, status text, attempts integer, failure text)"
NOTE = "INSERT INTO endings VALUES ('{0}', NEW.id, NEW.status, NEW.attempts, NEW.failure);"
TRIGGER = "CREATE TRIGGER note_{0} AFTER UPDATE OF status ON {0} FOR EACH ROW WHEN (NEW.status IN ('done', 'failed'))"
NOTING_IN_SQLITE = [f"{TRIGGER} BEGIN {NOTE} END"]
NOTING_IN_POSTGRESQL = [
    f"CREATE FUNCTION note_{{0}}() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {NOTE} RETURN NEW; END$$",
    f"{TRIGGER} EXECUTE FUNCTION note_{{0}}()",
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of portraits")
    parser.add_argument(
        "--servers", nargs="+", choices=servers.SERVERS, default=[], help="default: SQLite and the disk"
    )
    parser.add_argument("--users", type=int, default=USERS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.started(*arguments.servers) as environment,
        RunningSite(Path(folder), "--workers", "2", environment=environment) as site,
    ):
        site.wait_until_ready()
        noting = NOTING_IN_POSTGRESQL if "postgresql" in arguments.servers else NOTING_IN_SQLITE
        for statement in (ENDINGS, *(each.format(table) for table in TABLES for each in noting)):
            site.query(statement)
        photos = [path.read_bytes() for path in files_in(arguments.folder)]
        faults = run(site, arguments.users, photos, random.Random(arguments.seed))
    for name, count in faults.items():
        print(f"{name}: {count}")
    return int(any(faults.values()))


def run(site: RunningSite, users: int, photos: list[bytes], chance: random.Random) -> dict[str, int]:
    customers = [Customer(site, pause=1) for _ in range(users)]
    extras = list(islice(cycle([pack, matching_set, calls]), users))
    began = time.monotonic()
    with ThreadPoolExecutor(users) as pool:
        visits = [
            pool.submit(visit, customer, chance.choices(photos, k=DRAWINGS_EACH), extra)
            for customer, extra in zip(customers, extras, strict=True)
        ]
        kills, delays = kill_workers(site, visits, chance)
    fetched, delivered = map(sum, zip(*(each.result() for each in visits), strict=True))
    answers = Counter(status for customer in customers for status in customer.visitor.statuses)
    refusals = Counter(code for customer in customers for code in customer.refusals)
    outcomes = site.query("SELECT kind, status, attempts, failure, count(*) FROM endings GROUP BY 1, 2, 3, 4")
    ended = Counter(dict(site.query("SELECT kind, count(DISTINCT id) FROM endings GROUP BY 1")))
    asked = Counter(
        studio_drawing=users * DRAWINGS_EACH,
        studio_pack=extras.count(pack),
        sets_bust=extras.count(matching_set) * PEOPLE_IN_A_SET,
        sets_archive=extras.count(matching_set),
        api_call=extras.count(calls) * CALLS_EACH,
    )

    print(f"{time.monotonic() - began:.0f} s, load average {os.getloadavg()[0]:.1f}; {kills} kills")
    print(f"{len(delays)} interrupted jobs ended at most {max(delays, default=0):.0f} s after their last kill")
    print(f"Pages' answers by status: {dict(answers)}; the API's requests to try again: {dict(refusals)}")
    for kind, status, attempts, failure, count in outcomes:
        print(f"{count} of {kind} {status} at attempt {attempts} {failure}")
    return {
        "Lost": (asked - ended).total(),
        "Done without being asked for": sum(max(0, ended[kind] - count) for kind, count in asked.items()),
        "Ended twice": len(site.query("SELECT id FROM endings GROUP BY id HAVING count(*) > 1")),
        "Done, but with no picture": len(jobs_where(site, "status = 'done'", ["studio_drawing"])) - fetched,
        "Packs, sets and calls that did not arrive whole": users - delivered,
        "Calls that were not forgotten": len(site.query("SELECT id FROM api_call")),
        "Answers of 500 and up": sum(count for status, count in answers.items() if status >= 500)
        + sum(count for code, count in refusals.items() if code not in ("busy", "too_many_jobs")),
        "'database is locked' in the log": site.output.count("database is locked"),
    }


def visit(customer: Customer, photos: list[bytes], extra: Callable[[Customer, list[bytes]], bool]) -> tuple[int, bool]:
    """Upload them all, have the extra made, and watch the last drawing as its page would.

    Gives the number of pictures that can then be downloaded, and whether the extra arrived whole.
    """
    styles, visitor = synthesis.style_names(), customer.visitor
    drawings = [visitor.upload(photo, style=styles[at % len(styles)]) for at, photo in enumerate(photos)]
    try:
        is_whole = extra(customer, photos)
    except (AssertionError, BadZipFile) as error:
        print(f"{extra.__name__}: {error!r}")
        is_whole = False
    for _ in range(MOST_SECONDS):
        if not set(drawings) & pending(customer.site):
            break
        visitor.get(f"/drawings/{drawings[-1]}/progress")
        time.sleep(1)
    return sum(visitor.get(f"/drawings/{each}/download").content.startswith(PNG) for each in drawings), is_whole


def pack(customer: Customer, photos: list[bytes]) -> bool:
    names = names_in(customer.collect(customer.order("packs", photos[0], style="toon")))
    return all(names.count(f"{sticker}.webp") == 1 for sticker in STICKERS)


def matching_set(customer: Customer, photos: list[bytes]) -> bool:
    # Not the size of its previews, so each file is a job too.
    names = names_in(customer.matching_set(photos[:PEOPLE_IN_A_SET], "toon", size=2048))
    return sorted(name for name in names if name.endswith(".png")) == [f"Pupil {n}.png" for n in range(PEOPLE_IN_A_SET)]


def calls(customer: Customer, photos: list[bytes]) -> bool:
    return all(customer.call(photo).startswith(PNG) for photo in photos[:CALLS_EACH])


def names_in(content: bytes) -> list[str]:
    with ZipFile(BytesIO(content)) as archive:
        assert archive.testzip() is None
        return archive.namelist()


def kill_workers(
    site: RunningSite, visits: list[Future[tuple[int, bool]]], chance: random.Random
) -> tuple[int, list[float]]:
    """Until the visits end. Gives the number of kills, and the seconds from an interruption to that job's end."""
    kills, next_kill, interrupted_at, delays = 0, 1, dict[str, float](), []
    while wait(visits, timeout=0.5).not_done:
        delays += [time.monotonic() - interrupted_at.pop(each) for each in interrupted_at.keys() - pending(site)]
        ended = len(site.query("SELECT id FROM endings"))
        if ended >= next_kill and (workers := site.worker_pids()):
            time.sleep(chance.random())
            at_the_parent = chance.random() < SHARE_OF_KILLS_AT_THE_PARENT
            victims = workers if at_the_parent else [chance.choice(workers)]
            with suppress(ProcessLookupError):
                os.kill(site.child("queues=drawings") if at_the_parent else victims[0], signal.SIGKILL)
            kills, next_kill = kills + 1, ended + chance.randint(*JOBS_BETWEEN_KILLS)
            for pid in victims:
                held = jobs_where(site, f"status = 'running' AND worker_id LIKE '%:{pid}'")
                interrupted_at |= dict.fromkeys(held, time.monotonic())
    return kills, delays + [time.monotonic() - at for at in interrupted_at.values()]


def pending(site: RunningSite) -> set[str]:
    return jobs_where(site, "status IN ('queued', 'running')")


def jobs_where(site: RunningSite, condition: str, tables: Sequence[str] = TABLES) -> set[str]:
    rows = site.query(" UNION ".join(f"SELECT id FROM {table} WHERE {condition}" for table in tables))
    return {str(UUID(str(each))) for (each,) in rows}


if __name__ == "__main__":
    sys.exit(main())
