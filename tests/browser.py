"""Real Chromium for tests. Import both fixtures: `from tests.browser import chromium, visit`."""

import shutil
from dataclasses import dataclass, field

import pytest

PHONE = 360
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


@dataclass
class Visit:
    page: object
    requests: list = field(default_factory=list)
    complaints: list = field(default_factory=list)

    def overflow(self):
        """By how many pixels the page is wider than its window."""
        return self.page.evaluate("document.documentElement.scrollWidth - window.innerWidth")


@pytest.fixture(scope="module")
def chromium(missing):
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        missing("no Chromium or Chrome is installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens HTML from a file, as a student does. Any other request is recorded and stopped."""
    context = chromium.new_context(offline=True)

    def open_page(html, width=PHONE):
        path = tmp_path / f"page-{len(context.pages)}.html"
        path.write_text(html, encoding="utf-8")
        seen = Visit(context.new_page())

        def record(request):
            if request.url != path.as_uri() and not request.url.startswith("data:"):
                seen.requests.append(request.url)

        seen.page.on("request", record)
        seen.page.on("console", lambda message: seen.complaints.append(message.text))
        seen.page.set_viewport_size({"width": width, "height": 800})
        seen.page.goto(path.as_uri())
        seen.page.evaluate("document.fonts.ready")
        return seen

    yield open_page
    context.close()
