"""Django's and Celery's settings. What an operator can change is listed in docs/running/settings.md."""

import os
from datetime import timedelta

import environ

from toonsite.configuration import address, data_folder, services
from toonsite.configuration.limits import limits
from toonsite.configuration.mail import mail_settings
from toonsite.configuration.variables import whole_number

env = environ.Env()

DATA_FOLDER = data_folder.location()
KEEP_GUEST_WORK_FOR = timedelta(hours=24)
ALLOW_GUESTS = env.bool("TOONSITE_ALLOW_GUESTS", default=True)
ALLOW_SIGN_UP = env.bool("TOONSITE_ALLOW_SIGN_UP", default=True)
REVIEW_FIRST_PICTURE = env.bool("TOONSITE_REVIEW_FIRST_PICTURE", default=True)
LIMITS = limits(env)

DEBUG = False
# Not through `env`, which takes a value that starts with $ for the name of another variable.
SECRET_KEY = os.environ.get("TOONSITE_SECRET_KEY") or data_folder.secret_key()
PUBLIC_URL = address.public_url(env)
HOST_NAMES = address.host_names(env, PUBLIC_URL)
ALLOWED_HOSTS = ["*"] if address.ANY_ADDRESS in HOST_NAMES else HOST_NAMES
PROXY = address.proxy(env)
globals().update(address.transport_security(env, PUBLIC_URL))

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "toonsite.accounts",
    "toonsite.photos",
    "toonsite.jobs",
    "toonsite.curation",
    "toonsite.studio",
    "toonsite.sets",
    "toonsite.gallery",
    "toonsite.booth",
    "toonsite.api",
]
MIDDLEWARE = [
    "toonsite.core.headers.headers_alone_for_head",
    "toonsite.core.hosts.known_names_only",
    "django.middleware.security.SecurityMiddleware",
    "toonsite.core.headers.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "toonsite.core.headers.no_caching",
    "toonsite.api.middleware.straight_to_the_api",
    "toonsite.core.headers.reload_to_log_in",
    "toonsite.core.repeats.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "toonsite.accounts.guests.guest_cookie",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "toonsite.booth.devices.BoothOnlyMiddleware",
    "toonsite.core.stale_pages.lead_onward",
    "toonsite.core.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "toonsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [data_folder.PROJECT_ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "toonsite.accounts.context.site_rules",
                "toonsite.gallery.context.hidden_pictures",
            ]
        },
    }
]
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

DATABASES = {"default": services.database(env, DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [data_folder.PROJECT_ROOT / "static"]
WHITENOISE_USE_FINDERS = True

STORAGES = {
    "default": services.storage(env),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# No URL maps to this folder: views serve each picture after checking who asks.
MEDIA_ROOT = DATA_FOLDER / "pictures"
FILE_UPLOAD_HANDLERS = ["toonsite.photos.uploads.CappedUploadHandler"]
# The handler applies each view's own limit, which is one file unless it says otherwise.
DATA_UPLOAD_MAX_NUMBER_FILES = None
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
ACCOUNT_ADAPTER = "toonsite.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "toonsite.accounts.forms.SignUpForm",
    "login": "toonsite.accounts.forms.LogInForm",
    "add_email": "toonsite.accounts.forms.AddEmailForm",
    "change_password": "toonsite.accounts.forms.ChangePasswordForm",
    "reauthenticate": "toonsite.accounts.forms.ReauthenticateForm",
    "reset_password": "toonsite.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "toonsite.accounts.forms.ResetPasswordKeyForm",
    "set_password": "toonsite.accounts.forms.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_USERNAME_VALIDATORS = "toonsite.accounts.usernames.SIGN_UP_VALIDATORS"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Toonsite] "
# Beside allauth's own. A class or an office shares one address, so only failures are counted closely.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "signup": "60/m/ip", "confirm_email": "3/3m/key", "report": "20/h/ip"}

MAIL_URL = env.str("TOONSITE_MAIL_URL", default="")
MAIL_CONFIGURED = bool(MAIL_URL)
DEFAULT_FROM_EMAIL = env.str("TOONSITE_MAIL_FROM", default="toonsite@localhost")
globals().update(mail_settings(MAIL_URL))

# Cookies are shared by every port of a host, so Django's own names would clash with other local sites.
SESSION_COOKIE_NAME = "toonsite_session"
CSRF_COOKIE_NAME = "toonsite_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "toonsite.core.stale_pages.csrf_failure"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "toonsite.core.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused upload, a missing page or a request that waits for a thread is no news to the operator.
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

REDIS_URL = services.url_in(env, "TOONSITE_REDIS_URL", "redis", "rediss")
# The rate limits count here.
CACHES = {"default": services.cache(REDIS_URL)}
BROKER_FILE = DATA_FOLDER / "broker.sqlite3"  # unused with Redis
globals().update(services.broker(REDIS_URL, BROKER_FILE))
JOB_SECONDS = {
    "drawings": whole_number(env, "TOONSITE_DRAWING_SECONDS", 120),
    "curation": whole_number(env, "TOONSITE_CURATION_SECONDS", 6 * 60 * 60),
}
# A worker whose peak has passed this, in kilobytes, is replaced when its job ends.
CELERY_WORKER_MAX_MEMORY_PER_CHILD = whole_number(env, "TOONSITE_WORKER_MEGABYTES", 1100) * 1000
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
