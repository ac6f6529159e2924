"""A visitor has no account: they are known by a random key in their session."""

import secrets

from django.http import HttpRequest

SESSION_ENTRY = "visitor"


def visitor_key(request: HttpRequest) -> str:
    """Empty for someone who has uploaded nothing."""
    return str(request.session.get(SESSION_ENTRY, ""))


def remember_visitor(request: HttpRequest) -> str:
    """The visitor's key, made if need be. Storing it again renews the session, so that it outlives the upload."""
    key = request.session[SESSION_ENTRY] = visitor_key(request) or secrets.token_hex(16)
    return key
