"""From sign-up through publishing to deletion, on the real server and worker, with whichever servers are chosen."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.core import signing

from tests.running_site import PASSWORD, contents_of
from tests.visitor import Visitor
from tests.waiting import wait_for


def rows_of(site):
    """Every row of every table as text, with the sessions unpacked."""
    if "TOONSITE_DATABASE_URL" in site.environment:
        tables = site.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    else:
        tables = site.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    key = (site.data / "secret-key").read_text().strip()
    for (session,) in site.query("SELECT session_data FROM django_session"):
        yield "django_session", str(signing.loads(session, key, "django.contrib.sessions.SessionStore"))
    for (table,) in tables:
        yield table, str(site.query(f"SELECT * FROM {table}"))


def places_with(site, words):
    """The tables and files, the log among them, that hold any of these."""
    places = {table for table, text in rows_of(site) if any(word in text for word in words)}
    for path in [site.log, *contents_of(site.data)]:
        with suppress(FileNotFoundError):
            # Reading a worker's named pipe would never end.
            if path.is_file() and any(word.encode() in path.read_bytes() for word in words):
                places.add(path.name)
    return places


@pytest.mark.parametrize("by", ["its owner", "an admin", "an admin, from the list"])
def test_an_account_publishes_and_then_goes_without_a_trace(site, portrait_file, by):
    name, mailbox, title, caption, complaint = words = [f"x{secrets.token_hex(6)}" for _ in range(5)]
    pictures_before = site.wait_until_idle().pictures()
    owner, anyone = Visitor(site.port), Visitor(site.port)
    admin = Visitor(site.port).log_in(site.make_user("admin"))

    drawing = owner.upload(portrait_file.read_bytes())
    question = owner.post("/accounts/signup/", username=name, password1=PASSWORD).headers["Location"]
    owner.post(question, choice="keep")
    wait_for(lambda: owner.get(f"/sharing/{drawing}/").status == 200)
    assert owner.post(f"/drawings/{drawing}/edit", title=title).status == 302
    owner.post(f"/sharing/{drawing}/publish", title=caption, with_photo="on")
    [(user, share, key)] = site.query(f"SELECT author_id, id, key FROM gallery_share WHERE title = '{caption}'")
    addresses = [f"/gallery/{key}/{part}" for part in ("", "picture/full", "picture/wide", "picture/photo")]
    assert {anyone.get(each).status for each in addresses} == {404}
    admin.post(f"/moderation/shares/{share}", decision="approve")
    assert {anyone.get(each).status for each in addresses} == {200}
    assert caption in anyone.get("/gallery/").text

    admin.post(f"/gallery/{key}/like", liked="yes")
    anyone.post(f"/gallery/{key}/report/", reason="other", details=complaint)
    account = {"username": name, "email": f"{mailbox}@example.org", "is_active": "on"}
    admin.post(f"/admin/auth/user/{user}/change/", **account, date_joined_0="2020-01-01", date_joined_1="12:00")
    [(address,)] = site.query(f"SELECT id FROM account_emailaddress WHERE user_id = {user}")
    admin.post(f"/admin/account/emailaddress/{address}/change/", user=str(user), email=account["email"], verified="on")
    elsewhere = Visitor(site.port).log_in(account["email"])
    expected = {"django_admin_log", "django_session", "studio_drawing", "gallery_report", "account_emailaddress"}
    assert places_with(site, words) >= expected

    if by == "its owner":
        answer = owner.post("/accounts/delete/", password=PASSWORD)
    elif by == "an admin":
        answer = admin.post(f"/admin/auth/user/{user}/delete/", post="yes")
    else:
        answer = admin.post("/admin/auth/user/", action="delete_selected", _selected_action=str(user), post="yes")
    assert answer.status == 302
    assert {anyone.get(each).status for each in addresses} == {404}
    assert elsewhere.get("/accounts/").status == 302
    # A worker that was still drawing discards its own files, and its reading can put the scrubbing off.
    wait_for(lambda: site.pictures() <= pictures_before and not places_with(site, words))


def test_of_sign_ups_that_race_for_a_name_one_wins(site):
    name = f"racer-{secrets.token_hex(3)}"

    def sign_up(spelling):
        return Visitor(site.port).post("/accounts/signup/", username=spelling, password1=PASSWORD).status

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(sign_up, [name, name, name.upper()])) == [200, 200, 302]
