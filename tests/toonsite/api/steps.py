"""Programs that call the API."""

import requests
from django.test import Client

from tests.commands import Place
from tests.people import make_user
from tests.toonsite.pictures import encoded
from toonsite.accounts.tokens import make_token

V1 = "/api/v1"


def caller(name):
    """A client in this process, with a token of a new account, which is its `user`."""
    user = make_user(name)
    _, secret = make_token(user, "Tests")
    client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})
    client.user, client.secret = user, secret
    return client


def upload(client, file=None, **more):
    """The photo's address."""
    response = client.post(f"{V1}/photos", {"photo": file or encoded()}, **more)
    assert response.status_code == 201, response.text
    return response.json()["url"]


def refusal(response):
    assert response.headers["Content-Type"].startswith("application/json")
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


class Program(requests.Session):
    """It calls a running site, with the token that the command prints."""

    def __init__(self, site):
        super().__init__()
        place = Place(site.data.parent)
        place.environment = site.environment
        [self.secret] = place.succeed("token", site.make_user()).splitlines()
        self.headers["Authorization"], self.trust_env = f"Bearer {self.secret}", False
        self.root = f"{site.url}api/v1"
