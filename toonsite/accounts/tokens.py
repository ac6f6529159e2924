"""Tokens, by which a program acts for an account."""

import hashlib
import secrets
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from toonsite.accounts.models import Token
from toonsite.core.refusals import LimitError

# It lets a person, or a scanner of source code, know one.
PREFIX = "toon_"
MOST_TOKENS = 100


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Name of a new token", max_length=60, help_text="Such as the program that will use it."
    )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError("Use only characters that can be printed.")
        return name


def make_token(user: User, name: str) -> tuple[Token, str]:
    """The row, and the secret, which cannot be had again."""
    if user.tokens.count() >= MOST_TOKENS:
        raise LimitError(f"an account can have at most {MOST_TOKENS} tokens; revoke one first")
    secret = PREFIX + secrets.token_hex(24)
    return user.tokens.create(name=name, digest=_digest(secret)), secret


def token_for(secret: str) -> QuerySet[Token]:
    """Empty if it is wrong or has ended."""
    return Token.objects.filter(digest=_digest(secret), user__is_active=True)


def user_of(secret: str) -> User | None:
    if not (token := token_for(secret).select_related("user").first()):
        return None
    if token.last_used_on != (today := timezone.localdate()):
        token_for(secret).update(last_used_on=today)
    return token.user


def end_tokens(instance: User, **_signal: Any) -> None:
    """For `post_save`. A new password must shut out whoever made a token with the old one."""
    # Django sets `_password` for a new password, and not when it only hashes the old one afresh.
    if instance._password is not None or not instance.is_active:  # type: ignore[attr-defined]
        instance.tokens.all().delete()


def _digest(secret: str) -> str:
    """The secret is long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
