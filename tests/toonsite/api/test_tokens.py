import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tests.commands import Place
from tests.people import logged_in
from tests.running_site import PASSWORD
from tests.toonsite.api.steps import V1
from toonsite.accounts import tokens
from toonsite.accounts.models import Token


def secret_in(page):
    return next(iter(re.findall(r"toon_[0-9a-f]{48}", page.text)), None)


def works(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"}).get(f"{V1}/bodies").status_code == 200


@pytest.fixture
def browser(stored_files):
    client = logged_in("ada")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_a_token_is_shown_once_stored_hashed_and_revoked(browser):
    page = browser.post("/accounts/tokens/", {"name": "<b>My app</b>"}, follow=True)
    secret, [token] = secret_in(page), Token.objects.all()
    assert works(secret)
    assert secret[5:] not in str(list(Token.objects.values())) + str(dict(browser.session))
    assert secret_in(browser.get(page.request["PATH_INFO"])) == secret  # a reload
    account = browser.get("/accounts/")
    assert "&lt;b&gt;My app" in account.text
    assert "last used" in account.text
    assert not secret_in(account)
    assert not secret_in(browser.get(page.request["PATH_INFO"]))
    browser.post(f"/accounts/tokens/{token.id}/revoke")
    assert not works(secret)


def test_a_double_tap_makes_one_token_and_shows_it(browser):
    form = {"name": "App", "csrfmiddlewaretoken": str(browser.get("/accounts/").context["csrf_token"])}
    browser.post("/accounts/tokens/", form)
    del browser.cookies["toonsite_new_token"]  # The first answer never arrived.
    assert works(secret_in(browser.post("/accounts/tokens/", form, follow=True)))
    assert Token.objects.count() == 1


def test_the_password_is_asked_for_first(stored_files):
    browser = logged_in("ada")
    asking = browser.post("/accounts/tokens/", {"name": "App"}).url
    browser.post(asking, {"password": "wrong"})
    assert not Token.objects.exists()
    assert works(secret_in(browser.post(asking, {"password": PASSWORD}, follow=True)))


@pytest.mark.parametrize("name", [" ", "x" * 61, "a\0b", "a\x1bb"])
def test_an_unfit_name_is_refused(browser, name):
    assert browser.post("/accounts/tokens/", {"name": name}).status_code == 400
    assert not Token.objects.exists()


def test_an_account_has_only_so_many(browser, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    assert [browser.post("/accounts/tokens/", {"name": name}).status_code for name in "ab"] == [302, 429]


def test_a_new_password_ends_them(browser):
    _, secret = tokens.make_token(browser.user, "App")
    new = dict.fromkeys(["password1", "password2"], "another-long-one-7")
    assert browser.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new}).status_code == 302
    assert not works(secret)


def test_a_password_that_is_only_hashed_afresh_does_not(api, settings):
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    User.objects.update(password=PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1))
    Client().post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert User.objects.get().password.startswith("md5")
    assert works(api.secret)


def test_switching_an_account_off_ends_them_for_good(api):
    for api.user.is_active in (False, True):
        api.user.save()
        assert not works(api.secret)


def test_they_go_with_the_account(browser):
    _, secret = tokens.make_token(browser.user, "App")
    browser.user.delete()
    assert not works(secret)
    assert not Token.objects.exists()


def test_the_export_has_their_names_and_no_hash(browser):
    token, _ = tokens.make_token(browser.user, "App")
    data = ZipFile(BytesIO(browser.get(reverse("export")).getvalue())).read("data.json").decode()
    assert [each["name"] for each in json.loads(data)["api_tokens"]] == ["App"]
    assert token.digest not in data


def test_the_command_prints_a_token_or_one_line_of_refusal(site, program):
    assert program.get(f"{program.root}/styles").status_code == 200
    place = Place(site.data.parent)
    place.environment = site.environment
    result = place.run("token", "nobody")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "no token was made: there is no account named 'nobody'\n"
