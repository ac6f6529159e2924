"""A real browser, for journeys through the real server and worker."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running_site import PATIENCE


# Not for the whole run: Playwright keeps an event loop going, and beside one Django refuses to query.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH; install it to run the browser journeys")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def new_visitor(browser, site):
    """Opens the home page in a browser with no cookies. Script errors, and what the policy blocks, fail the test."""
    contexts, errors = [], []

    def note(message):
        # A refused upload's status code is logged too, and is no fault.
        if message.type == "error" and "status of 400" not in message.text:
            errors.append(message.text)

    def new_visitor(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", note)
        page.on("pageerror", errors.append)
        page.goto(site.url)
        return page

    yield new_visitor
    for context in contexts:
        context.close()
    assert errors == []
