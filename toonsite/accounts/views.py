from collections.abc import Callable
from typing import Any

from allauth.account.utils import has_verified_email, perform_login
from allauth.account.views import SignupView
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from toonsite.accounts.first_admin import invitation_for
from toonsite.accounts.forms import SignUpForm
from toonsite.accounts.token_views import forget_new_token
from toonsite.accounts.tokens import TokenForm


class SignUp(SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Another sign-up has taken the name since the form was checked.
            form.add_error("username", error)
            return self.form_invalid(form)


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    context = {"has_confirmed_address": has_verified_email(request.user), "form": TokenForm()}
    return forget_new_token(request, render(request, "account/overview.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitation_for(token)
    if not invitation.exists():
        raise Http404
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/first_admin.html", {"form": form})
    with transaction.atomic():
        if not invitation.delete()[0]:  # another request got there first
            raise Http404
        user = form.save(request)
        user.is_staff = user.is_superuser = True
        user.save()
    response: HttpResponse = perform_login(request, user, redirect_url=reverse("account"))
    return response


def needs_mail(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Without a mail server the view would only pretend to send something, so say what to do instead."""

    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return view(request, **arguments) if settings.MAIL_CONFIGURED else render(request, "account/no_mail.html")

    return guarded
