"""Only those of allauth's pages that this site uses. They keep allauth's names, by which it links to them."""

from allauth.account import views as allauth
from django.contrib.auth.decorators import login_required
from django.urls import path, re_path

from toonsite.accounts import confirming, token_views, views
from toonsite.accounts.views import needs_mail

urlpatterns = [
    path("", views.account, name="account"),
    path("tokens/", token_views.make, name="make-token"),
    path("tokens/<uuid:token_id>/", token_views.show, name="token"),
    path("tokens/<uuid:token_id>/revoke", token_views.revoke, name="revoke-token"),
    path("first-admin/<slug:token>/", views.first_admin, name="first-admin"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", login_required(needs_mail(allauth.email)), name="account_email"),
    path("confirm-email/", confirming.wait, name="account_email_verification_sent"),
    path("confirm-email/<str:key>/", allauth.confirm_email, name="account_confirm_email"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", allauth.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]
