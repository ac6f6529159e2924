"""Someone with an account, who has the site make things and takes them away."""

import re
import subprocess
import time
import uuid
from collections.abc import Sequence
from typing import Any

import requests

from tests.running_site import TOONSITE, RunningSite
from tests.visitor import Visitor

PATIENCE = 30 * 60  # seconds
PENDING = ("queued", "running")


class Customer:
    """It asks how a job is going after each `pause`, in seconds."""

    def __init__(self, site: RunningSite, pause: float = 0.25) -> None:
        self.site, self.pause, name = site, pause, site.make_user()
        self.visitor, self.session = Visitor(site.port).log_in(name), requests.Session()
        token = subprocess.check_output([TOONSITE, "token", name], env=site.environment, text=True).strip()
        self.session.trust_env, self.session.headers["Authorization"] = False, f"Bearer {token}"
        self.refusals: list[str] = []

    def api(self, method: str, path: str, **more: Any) -> requests.Response:
        """Tried again for as long as the site asks for that."""
        key = {"Idempotency-Key": str(uuid.uuid4())}
        while True:
            url = f"{self.site.url}api/v1/{path}"
            response = self.session.request(method, url, headers=key, timeout=PATIENCE, **more)
            if "Retry-After" not in response.headers:
                assert response.ok, response.text
                return response
            self.refusals.append(response.json()["code"])
            time.sleep(self.pause)

    def call(self, photo: bytes, **fields: object) -> bytes:
        return self.api("POST", "draw", files={"photo": photo}, data=fields).content

    def order(self, kind: str, photo: bytes, **options: object) -> str:
        """Have a photo kept, and ask for one of its "drawings" or "packs". Gives that one's path."""
        kept = self.api("POST", "photos", files={"photo": photo}).json()["id"]
        return f"{kind}/{self.api('POST', f'photos/{kept}/{kind}', json=options).json()['id']}"

    def collect(self, path: str, **kind_of_file: Any) -> bytes:
        while self.api("GET", path).json()["status"] in PENDING:
            time.sleep(self.pause)
        return self.api("GET", f"{path}/file", params=kind_of_file).content

    def matching_set(self, photos: Sequence[bytes], style: str, size: int = 1024) -> bytes:
        """Its ZIP of PNGs."""
        page = self.visitor.post("/sets/new/", style=style).headers["Location"].partition("#")[0]
        for number, photo in enumerate(photos):
            assert self.visitor.post(f"{page}photos", photos=(f"Pupil {number}.jpg", photo)).status < 400
        assert self.visitor.post(f"{page}zip", sizes=str(size), formats="png").status == 302
        key = uuid.UUID(page.split("/")[2]).hex
        while self.site.query(f"SELECT status FROM sets_archive WHERE matching_set_id = '{key}'")[0][0] in PENDING:
            time.sleep(self.pause)
        return self.visitor.get(f"{page}download").content

    def open_event(self, styles: Sequence[str]) -> str:
        """The address at which phones join."""
        fields = {"name": "A party", "styles": styles, "keep_hours": 24, "has_phones": "on"}
        cookies = {name: cookie.value for name, cookie in self.visitor.cookies.items()}
        fields["csrfmiddlewaretoken"] = cookies["toonsite_csrf"]
        made = self.session.post(f"{self.site.url}booth/new/", fields, cookies=cookies, timeout=PATIENCE)
        [key] = re.findall(r"/booth/([\w-]{36})/", made.url)
        [(join_key,)] = self.site.query(f"SELECT join_key FROM booth_event WHERE id = '{uuid.UUID(key).hex}'")
        return f"/j/{join_key}/"
