import errno
import gzip
import json
import random
from io import BytesIO
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged, seeded
from tests.running_site import PASSWORD
from tests.toonsite.backup.contents import AWKWARD, contents
from tests.toonsite.drawings import drawing_of, guest, pack_of
from toonsite.backup import archive, schema
from toonsite.backup.errors import BackupError
from toonsite.backup.restoring import FILES_AT_ONCE, MOST_HELD_BYTES, restore
from toonsite.backup.saving import back_up
from toonsite.curation import catalogue
from toonsite.curation.models import Collection
from toonsite.curation.starters import create_starter_rows
from toonsite.gallery.models import Share
from toonsite.photos.storing import store
from toonsite.privacy.retention import named_files, stored_files
from toonsite.studio.models import Drawing

pytestmark = pytest.mark.slow


def entries_of(content):
    return {name: part.read() for name, part in archive.entries(BytesIO(content))}


def edit(backup, change):
    """Rewrites it with a checksum that fits. `change` gets a dictionary of the entries."""
    entries = entries_of(backup.read_bytes())
    del entries[archive.FORMAT], entries[archive.CHECKSUM]
    change(entries)
    with backup.open("wb") as file:
        writer = archive.Writer(file)
        for name, content in entries.items():
            writer.add(name, BytesIO(content))
        writer.finish()


def in_rows(old, new):
    def change(entries):
        rows = gzip.decompress(entries[archive.ROWS])
        assert old in rows
        entries[archive.ROWS] = gzip.compress(rows.replace(old, new))

    return change


def leading_outside(entries):
    in_rows(b'"curation/1', b'"../1')(entries)
    entries.update({name.replace("curation/1", "../1"): content for name, content in entries.items()})


def test_a_round_trip_changes_nothing_and_new_rows_get_new_numbers(backup, empty_site):
    before = contents()
    empty_site()
    restore(backup)
    assert contents() == before
    assert User.objects.create(username="later").id > User.objects.get(username="grace").id


def test_a_sticker_pack_comes_back_with_its_words_and_its_file(drawing, tmp_path, empty_site):
    pack = pack_of(drawing, words={"hello": "Γειά"})
    before = contents()
    back_up(tmp_path / "site.tar")
    empty_site()
    restore(tmp_path / "site.tar")
    assert contents() == before and pack.file.name in before["files"]


def test_many_files_and_a_large_one_come_back_whole(drawing, tmp_path, empty_site):
    for number, size in enumerate([MOST_HELD_BYTES + 1, *range(3 * FILES_AT_ONCE)], 2):
        file = store("curation/style.toonstyle", random.Random(number).randbytes(size))
        Collection.objects.get().versions.create(number=number, file=file)
    before = contents()
    back_up(tmp_path / "site.tar")
    empty_site()
    restore(tmp_path / "site.tar")
    assert contents() == before


def test_a_backup_in_format_1_still_opens(stored_files):
    """Never make this file again: it stands for the backups that people hold."""
    restore(Path(__file__).with_name("format-1.tar"))
    assert schema.applied_migrations() == schema.known_migrations()
    drawing, client = Drawing.objects.get(), Client()
    assert drawing.title == AWKWARD
    assert client.login(username="ada", password=PASSWORD)
    assert client.get("/drawings/").status_code == 200
    link = Share.objects.get(in_gallery=False)
    assert Client().get(f"{link.get_absolute_url()}picture/full").getvalue().startswith(b"\x89PNG")
    assert User.objects.get(username="grace").has_perm("accounts.curate")
    assert len(stored_files()) == len(set(named_files())) == 7
    offered = [entry.slug for entry in catalogue.styles()]
    assert (offered[:2], offered[-6:]) == (["sketch", "comic"], ["toon", "anime", "clay", "line", "doodle", "flat"])
    assert client.get(f"/drawings/{drawing.id}/").status_code == 200


def test_later_migrations_are_run_on_an_older_backups_rows(drawing, tmp_path, empty_site):
    Drawing.objects.update(style_title="")
    call_command("migrate", "studio", "0002", verbosity=0)
    try:
        back_up(tmp_path / "old.tar")
    finally:
        call_command("migrate", verbosity=0)
    empty_site()
    restore(tmp_path / "old.tar")
    assert Drawing.objects.get().style_title == "Comic"  # which studio's third migration fills in
    assert schema.applied_migrations() == schema.known_migrations()


@pytest.mark.parametrize("fill", [lambda: User.objects.create(username="new"), lambda: drawing_of(guest())])
def test_a_site_with_any_data_is_not_overwritten(backup, empty_site, fill):
    empty_site()
    fill()
    before = contents()
    with pytest.raises(BackupError, match="already has data"):
        restore(backup)
    assert contents() == before


def test_the_rows_that_an_upgrade_gives_the_starters_are_no_data(backup, empty_site):
    before = contents()
    empty_site()
    create_starter_rows()
    restore(backup)
    assert contents() == before


def test_the_same_files_may_be_there_already(backup):
    before = contents()
    call_command("flush", interactive=False)
    restore(backup)
    assert contents() == before


def test_files_that_the_backup_does_not_name_are_neither_adopted_nor_deleted(backup):
    drawing_of(guest())
    call_command("flush", interactive=False)
    before = contents()
    with pytest.raises(BackupError, match="files of another site"):
        restore(backup)
    assert contents() == before


def test_another_file_of_the_same_name_is_not_overwritten(backup, drawing, empty_site):
    empty_site()
    default_storage.save(drawing.photo.file.name, ContentFile(b"someone else's"))
    before = contents()
    with pytest.raises(BackupError, match="already has another photos/"):
        restore(backup)
    assert contents() == before


@seeded(300)
@given(st.data())
def test_damage_is_noticed_unless_it_falls_on_padding(backup, data):
    whole = backup.read_bytes()
    content = data.draw(damaged(whole))
    try:
        archive.verify(BytesIO(content))
    except BackupError as error:
        assert ";" in str(error), "a cause, then a remedy"
    else:
        assert entries_of(content) == entries_of(whole)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(in_rows(b'"studio.drawing"', b'"studio.painting"'), id="unknown table"),
        pytest.param(in_rows(b'"ada"', b'"grace"'), id="a name twice"),
        pytest.param(in_rows(b'"ada",', b""), id="short row"),
        pytest.param(lambda entries: entries.pop(max(name for name in entries if "/" in name)), id="last file gone"),
        pytest.param(lambda entries: entries.update({archive.MANIFEST: b"[]"}), id="manifest"),
        pytest.param(leading_outside, id="a name that leads outside"),
    ],
)
def test_an_edited_backup_that_makes_no_sense_leaves_nothing_behind(backup, empty_site, change, tmp_path):
    edit(backup, change)
    empty_site()
    before = contents()
    with pytest.raises(BackupError, match="damaged"):
        restore(backup)
    assert contents() == before
    assert list(tmp_path.glob("1*")) == []


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_at_the_last_step_leaves_nothing_behind(backup, empty_site, monkeypatch, failure):
    def fail():
        assert len(list(stored_files())) == 7
        raise failure

    empty_site()
    before = contents()
    monkeypatch.setattr(schema, "bring_up_to_date", fail)
    with pytest.raises(type(failure)):
        restore(backup)
    assert contents() == before


def test_a_newer_format_asks_for_an_upgrade(backup, empty_site):
    backup.write_bytes(backup.read_bytes().replace(b"Toonsite backup 1", b"Toonsite backup 2"))
    empty_site()
    with pytest.raises(BackupError, match=r"format 2.*upgrade"):
        restore(backup)


def test_an_unknown_migration_asks_for_an_upgrade(backup, empty_site):
    def change(entries):
        manifest = json.loads(entries[archive.MANIFEST])
        manifest["migrations"].append(["studio", "9999_future"])
        entries[archive.MANIFEST] = json.dumps(manifest).encode()

    edit(backup, change)
    empty_site()
    with pytest.raises(BackupError, match=r"newer Toonsite; upgrade"):
        restore(backup)
