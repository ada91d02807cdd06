"""Print a page as a PDF through an installed Chrome, Edge or Chromium."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.problems import Place, refusal
from grader.render.paper_page import MARK

BROWSER_VARIABLE = "GRADER_BROWSER"
STARTING_SECONDS = 60
SECONDS_PER_SHEET = 1

_COMMANDS = (
    *("google-chrome", "google-chrome-stable", "chrome"),
    *("chromium", "chromium-browser"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_MAC_APPLICATIONS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",  # a container's is tiny
    "--disable-extensions",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--use-mock-keychain",
    "--password-store=basic",
    # The page needs no network, and the browser gets none.
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
_BY_HAND = "export with `--to html` (a key to a name in `.html`), open that file and print it."


def find_browser() -> str:
    if chosen := os.environ.get(BROWSER_VARIABLE, "").strip('" '):
        if found := shutil.which(chosen):
            return found
        what = f"{BROWSER_VARIABLE} is `{chosen}`, which is not a program."
        raise refusal(what, f"Set it to Chrome, Edge or Chromium; or {_BY_HAND}")
    if found := next(filter(None, map(shutil.which, _usual_places())), None):
        return found
    what = "A PDF needs Chrome, Edge or Chromium, and none was found."
    raise refusal(what, f"Install one, or give its path in {BROWSER_VARIABLE}; or {_BY_HAND}")


def _usual_places() -> Iterator[str]:
    yield from _COMMANDS
    for name in _MAC_APPLICATIONS:
        for folder in ("/Applications", os.path.expanduser("~/Applications")):  # noqa: PTH111
            yield f"{folder}/{name}.app/Contents/MacOS/{name}"
    for program in _WINDOWS_PROGRAMS:
        for root in filter(None, map(os.environ.get, _WINDOWS_ROOTS)):
            yield str(Path(root, program))


def print_pdf(browser: str, html: str, output: Path, sheets: int) -> None:
    seconds = STARTING_SECONDS + SECONDS_PER_SHEET * sheets
    # Beside the output, since a browser from Snap sees neither our /tmp nor hidden folders.
    with (
        TemporaryDirectory(prefix="printing-", dir=output.resolve().parent) as folder,
        TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as profile,
    ):
        page, printed = Path(folder, "page.html"), Path(folder, "page.pdf")
        log = Path(profile, "log")
        page.write_text(html, encoding="utf-8")
        is_root = sys.platform != "win32" and os.geteuid() == 0
        command = [
            browser,
            *_FLAGS,
            *["--no-sandbox"] * is_root,  # as root it does not start with its sandbox
            f"--user-data-dir={profile}",
            f"--print-to-pdf={printed}",
            page.as_uri(),
        ]
        try:
            status = _run(command, log, seconds)
        except subprocess.TimeoutExpired as error:
            what = f"The browser had not finished printing after {seconds} seconds."
            remedy = f"Print fewer sheets at a time with `--only`; or {_BY_HAND}"
            raise refusal(what, remedy, Place(browser)) from error
        body, *ending = (printed.read_bytes() if printed.is_file() else b"").rpartition(
            b"startxref"
        )
        if status or b"%%EOF" not in ending[-1]:
            said = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()[-1:]
            what = " ".join(
                ["The browser made no PDF.", *(f"It said `{line[:300]}`." for line in said)]
            )
            remedy = f"Name another in {BROWSER_VARIABLE}; or {_BY_HAND}"
            raise refusal(what, remedy, Place(browser))
    # Here a comment moves nothing that the PDF's index points to.
    output.write_bytes(b"".join([body, f"% {MARK}\n".encode(), *ending]))


def _run(command: list[str], log: Path, seconds: int) -> int:
    """In a session of its own, so that we can end it and its children, and no other browser."""
    with log.open("wb") as file:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=file, stderr=file, start_new_session=True
        )
    try:
        return process.wait(seconds)
    finally:
        if process.returncode is None:
            if sys.platform != "win32":
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
