"""Someone at the studio, who sends the requests that a browser would send for its pages."""

import html
import re
import time
from urllib.parse import urljoin

import requests

PATIENCE = 600  # seconds
WATCH = re.compile(r'<div data-picture="(?P<picture>[^"]*)".*?data-status="(?P<status>\w+)".*?name="seen" .*?>', re.S)
PICTURES = re.compile(r'(?:src|data-picture|data-before)="(/(?:drawings|photos|renditions)/[^"]+)"')


class Guest:
    """It has opened the home page. The times are those of `time.monotonic`."""

    def __init__(self, url: str) -> None:
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False  # No proxy stands between it and loopback.
        self.page, self.page_url = "", url
        self.fetched: set[str] = set()
        self.get("/")

    def get(self, path: str, **query: str) -> requests.Response:
        response = self.session.get(urljoin(self.url, path), params=query, timeout=PATIENCE)
        response.raise_for_status()
        return response

    def upload(self, jpeg: bytes, **options: str) -> None:
        """Send a photo, and open its drawing's page."""
        fields = {"csrfmiddlewaretoken": self.session.cookies["toonsite_csrf"], **options}
        response = self.session.post(self.url, fields, files={"photo": ("me.jpg", jpeg)}, timeout=PATIENCE)
        response.raise_for_status()
        self.page_url = response.url
        self._show(response.text)

    def wait_for_picture(self) -> float:
        """When the full picture arrived."""
        while not self._watch["picture"].endswith("/picture"):
            self._ask_for_news()
        return time.monotonic()

    def wait_until_drawn(self) -> float:
        """When the page first offered the download."""
        while self._watch["status"] != "done":
            self._ask_for_news()
        return time.monotonic()

    def wait_for_everything(self) -> float:
        """When the page stopped asking, since it had the picture and every thumbnail."""
        while "hx-get" in self._watch[0]:
            self._ask_for_news()
        assert self._watch["status"] == "done", self.page
        return time.monotonic()

    @property
    def _watch(self) -> re.Match[str]:
        found = WATCH.search(self.page)
        assert found, self.page
        return found

    def _ask_for_news(self) -> None:
        """Where and when the page says."""
        attributes = {name: html.unescape(text) for name, text in re.findall(r'([\w-]+)="([^"]*)"', self._watch[0])}
        delay, every = (re.search(each, attributes["hx-trigger"]) for each in (r"delay:(\d+)ms", r"every (\d+)s"))
        assert every
        start, period = time.monotonic(), int(every[1])
        time.sleep(int(delay[1]) / 1000 if delay else 0)
        while not (news := self.get(attributes["hx-get"], seen=attributes["value"]).text):
            time.sleep(period - (time.monotonic() - start) % period)
        self._show(news)

    def _show(self, page: str) -> None:
        self.page = page
        for path in sorted({*PICTURES.findall(page)} - self.fetched):
            self.fetched.add(path)
            self.get(path)
