"""Making and revoking tokens on the account page.

A new token's secret travels to the page that shows it in a short-lived cookie. So the server never stores it, and a
double tap or a reload leads to the same token. The account page drops the cookie.
"""

from typing import cast
from uuid import UUID

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from toonsite.accounts.models import Token
from toonsite.accounts.tokens import TokenForm, make_token, token_for

COOKIE = "toonsite_new_token"
SHOWN_FOR_SECONDS = 120


@require_POST
@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def make(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return render(request, "account/token_form.html", {"form": form}, status=400)
    token, secret = make_token(cast(User, request.user), form.cleaned_data["name"])
    response = redirect("token", token.id)
    path, secure = reverse("account"), settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, secret, SHOWN_FOR_SECONDS, path=path, secure=secure, httponly=True, samesite="Strict")
    return response


@require_safe
@login_required
def show(request: HttpRequest, token_id: UUID) -> HttpResponse:
    token, secret = get_object_or_404(Token, id=token_id, user=request.user), request.COOKIES.get(COOKIE, "")
    context = {"token": token, "secret": secret if token_for(secret).filter(id=token.id).exists() else ""}
    return render(request, "account/token.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: UUID) -> HttpResponse:
    get_object_or_404(Token, id=token_id, user=request.user).delete()
    messages.success(request, "The token has been revoked.")
    return redirect("account")


def forget_new_token(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, reverse("account"), samesite="Strict")
    return response
