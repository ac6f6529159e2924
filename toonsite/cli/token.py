"""Make a token for the API, and print it."""

import argparse

from toonsite.cli.django_setup import set_up_django
from toonsite.cli.terminal import one_line_on_failure, report

FAILED = "no token was made"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME", help="whose it is")
    parser.add_argument("--name", default="Command line", help="as the account page lists it (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    # Their models need Django to be set up.
    from toonsite.accounts.tokens import TokenForm, make_token
    from toonsite.accounts.usernames import users_named
    from toonsite.core.refusals import LimitError

    form = TokenForm({"name": arguments.name})
    if not form.is_valid():
        return _refuse(f"--name: {form.errors['name'][0]}")
    with one_line_on_failure(FAILED):
        # A name that is not UTF-8 cannot even be looked for.
        users = users_named(arguments.username.encode(errors="replace").decode())
        if not users:
            return _refuse(f"there is no account named {arguments.username!r}")
        if not users[0].is_active:
            return _refuse(f"the account {arguments.username!r} is switched off")
        try:
            _, secret = make_token(users[0], form.cleaned_data["name"])
        except LimitError as error:
            return _refuse(error)
    print(secret)
    return 0


def _refuse(problem: object) -> int:
    report(FAILED, problem)
    return 1
