from dataclasses import replace

from tests.toonsite.access.rule import ACCOUNTS, LOG_IN, OWNER, PUBLIC, Rule
from toonsite.accounts.tokens import make_token

OF_TOKEN = replace(OWNER, guests_get=LOG_IN).at(token_id=lambda world: world.token.id)

RULES = {
    "make-token": ACCOUNTS,
    "token": OF_TOKEN,
    "revoke-token": OF_TOKEN,
    "api-start": PUBLIC,
    "api-reference": PUBLIC,
    "api:api-root": PUBLIC,  # "api-start" answers in its place
    "api:openapi-json": PUBLIC,
    # These people have only cookies. `tests/toonsite/api/test_access.py` tries each call with their tokens.
    "api:*": Rule((), "status 401", "status 401"),
}


def furnish(world):
    world.token, _ = make_token(world.clients["owner"].user, "A private title")
