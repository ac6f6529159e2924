"""Keeping secrets and pictures out of the log, whichever library writes to it."""

import logging
import re

SLASH = "(?:/|%2F)"
SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # The log names the path of a request that fails, and a `next` parameter can hold one too.
        rf"({SLASH}(?:s|j|p|w|first-admin|confirm-email|reset{SLASH}key){SLASH})[^\s/'\"]+",
        r"(\btoon_)[0-9a-f]{48}",  # an API token
        # A server's password, in its URL.
        r"(://[^\s/:@]*:)[^\s/]+(?=@)",
        r"([?&](?:ssl_?)?password=)[^\s&]+",
        # PostgreSQL quotes the row that it refuses.
        r"(Failing row contains |Key \([\w, ]+\)=)\(.*\)",
        # An error can quote the bytes that it was given, raw or in base 64.
        r"(\bb(?=['\"]))(?:'(?:[^'\\\n]|\\.){64,}'?|\"(?:[^\"\\\n]|\\.){64,}\"?)",
        r"(;base64,)[\w+/=]+",
    )
]


def redacted(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(r"\1[secret]", text)
    return text


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))
