"""One settings file, fed by the environment. docs/running.md lists the variables."""

import gc
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from ml.messages import UserError
from monitor.home import make_home, secret_key

django_stubs_ext.monkeypatch()
# At Python's default of 700, the collector takes a quarter of an import's time.
gc.set_threshold(30_000)
env = environ.Env()


def _share(name: str, default: float) -> float:
    text = env.str(name, "").replace(",", ".") or str(default)
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise UserError("Set %(name)s to a number from 0 to 1, such as 0.1.", name=name)
    return float(text)


def _seconds(name: str, default: int) -> int:
    text = env.str(name, "") or str(default)
    if not text.isdecimal() or not int(text):
        raise UserError("Set %(name)s to a whole number of seconds, such as 60.", name=name)
    return int(text)


MERCEK_HOME = make_home()
MERCEK_LOG = MERCEK_HOME / "workers.log"
MERCEK_DEMO: bool = env.bool("MERCEK_DEMO", False)
MERCEK_URL: str = env.str("MERCEK_URL", "").rstrip("/")
MERCEK_BLIND_SHARE = _share("MERCEK_BLIND_SHARE", 0.1)
MERCEK_RANDOM_SHARE = _share("MERCEK_RANDOM_SHARE", 0.05)
MERCEK_CRAWL_HOSTS = [host.strip().lower() for host in env.list("MERCEK_CRAWL_HOSTS", default=[])]
MERCEK_CRAWL_TIMEOUT: float = _seconds("MERCEK_CRAWL_TIMEOUT", 30)
MERCEK_INBOX = Path(env.str("MERCEK_INBOX", "") or MERCEK_HOME / "inbox").expanduser().resolve()

# A wheel carries the pages inside this package; a checkout has them at its root.
_package = Path(__file__).parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

_public = urlsplit(MERCEK_URL)
if MERCEK_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise UserError(
        "Set MERCEK_URL to an address with no path, such as https://mercek.example.org."
    )

SECRET_KEY = secret_key(MERCEK_HOME)
DEBUG: bool = env.bool("MERCEK_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_public.hostname])]
CSRF_TRUSTED_ORIGINS = [MERCEK_URL] if MERCEK_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
# Browsers share cookies between ports, and the demo may run beside a real installation.
SESSION_COOKIE_NAME = "mercek_demo_session" if MERCEK_DEMO else "mercek_session"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.forms",
    "django_htmx",
    "crawler",
    "annotation",
    "monitor",
    "monitor.jobs",
    "monitor.detection",
    "monitor.intake",
    "monitor.dashboards",
    "monitor.search",
    "monitor.api",
    "monitor.alerts",
    "monitor.reports",
    "monitor.accounts",  # last, as its roles need the permissions of all the others
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "monitor.middleware.page_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "monitor.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "monitor.navigation.site",
            ],
        },
    }
]
FORM_RENDERER = "monitor.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = MERCEK_HOME
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"allow_overwrite": True},  # files are named by their hash
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": MERCEK_HOME / "mercek.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue for the lock as they begin, so none fails halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32000",
        },
    }
}
if _database := env.str("DATABASE_URL", ""):
    if urlsplit(_database).scheme not in ("postgres", "postgresql"):
        raise UserError("Set DATABASE_URL to an address such as postgresql://user@host/mercek.")
    DATABASES = {"default": env.db_url_config(_database)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["monitor.accounts.backend.Backend"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 60 * 60
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

MERCEK_MAIL = bool(env.str("EMAIL_URL", ""))
if MERCEK_MAIL:
    try:
        _mail = env.email_url("EMAIL_URL")
    except (ImproperlyConfigured, ValueError):
        raise UserError(
            "Set EMAIL_URL like smtp+tls://name:password@mail.example.org:587."
        ) from None
    vars().update({name: value for name, value in _mail.items() if value})
DEFAULT_FROM_EMAIL: str = env.str("EMAIL_FROM", f"mercek@{_public.hostname or 'localhost'}")
EMAIL_TIMEOUT = 30

LANGUAGE_CODE = "tr"
LANGUAGES = [("tr", "Türkçe"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [_assets / "locale"]
TIME_ZONE = "Europe/Istanbul"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "timed"},
    },
    "root": {"handlers": ["stderr"], "level": "ERROR"},
}
