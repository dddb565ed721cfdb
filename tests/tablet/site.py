"""The built site on a plain static host, and a tablet's Chromium that can be closed, killed and opened again."""

import base64
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from scorekeeper.folders import DATABASE_FILE
from tests.browser.conftest import NAMES, QUIET, installed_chromium
from tests.browser.screens import TABLET

SUB_PATH = "games/hand-and-foot"
PATIENCE_MS = 120_000

PUT_SCORES = """async (address) => {
  const disk = await import(new URL("disk.js", location.href));
  const content = new Uint8Array(await (await fetch(address)).arrayBuffer());
  const blocks = [];
  for (let at = 0; at * disk.BLOCK < content.length; at++) {
    blocks.push(["scores.sqlite3", at, content.slice(at * disk.BLOCK, (at + 1) * disk.BLOCK)]);
  }
  await disk.readAll("test");
  await disk.write("test", { "scores.sqlite3": content.length }, blocks);
}"""
_FILES = """async () => {
  const files = await (await import(new URL("disk.js", location.href))).readAll();
  return [...files].map(([path, content]) => [path, btoa(Array.from(content, (b) => String.fromCharCode(b)).join(""))]);
}"""
POST = """(path, fields) => fetch(location.pathname.replace(/app\\/.*/, `app${path}`), {
  method: "POST",
  body: new URLSearchParams(fields),
  headers: { "X-CSRFToken": document.querySelector("[name=csrf-token]").content, "X-Requested-With": "fetch" },
})"""


def build(folder):
    subprocess.run([sys.executable, Path(__file__).parents[2] / "scripts/build_site.py", folder], check=True)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    def __init__(self, built, root):
        self.root, self.folder = root, shutil.copytree(built, root / SUB_PATH)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=root))
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.address = f"{self.origin}/{SUB_PATH}/"

    def offer(self, club):
        """Gives the address of this folder's database, for PUT_SCORES."""
        shutil.copy(club / DATABASE_FILE, self.root)
        return f"{self.origin}/{DATABASE_FILE}"

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class Tablet:
    def __init__(self, playwright, host, profile):
        self._chromium, self.host, self.profile = playwright.chromium, host, profile
        self.context, self.faults, self.options = None, [], {}

    def launch(self):
        self.context = self._chromium.launch_persistent_context(
            self.profile,
            executable_path=installed_chromium(),
            args=[*QUIET, NAMES],
            viewport={"width": TABLET[0], "height": TABLET[1]},
            has_touch=True,
            reduced_motion="reduce",
            **self.options,
        )
        self.context.set_default_timeout(30_000)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.tab = self.context.pages[0]

    def install(self, club=None):
        """The first visit. With `club`, the tablet holds the scores of that folder already."""
        self.launch()
        if club:
            self.tab.goto(f"{self.host.address}LICENSES.txt")
            self.tab.evaluate(PUT_SCORES, self.host.offer(club))
        self.tab.goto(self.host.address)
        self.tab.get_by_role("button", name="Go on in this tab").tap()
        return self.app()

    def reopen(self):
        self.close()
        self.launch()
        self.tab.goto(self.host.address)
        return self.app()

    def app(self, tab=None):
        """The app's own page, once it takes input."""
        tab = tab or self.tab
        ready = "iframe:not([inert]):not([style*=hidden]), [data-panel=failed]:not([hidden])"
        frame = tab.wait_for_selector(ready, timeout=PATIENCE_MS).content_frame()
        assert frame, tab.inner_text("main")
        frame.wait_for_url("**/app/**")
        return frame

    def go(self, path):
        frame = self.app()
        frame.goto(f"{self.host.address}app{path}")
        return frame

    def copy_storage(self, folder):
        for path, content in self.tab.evaluate(_FILES):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(base64.b64decode(content))
        return folder

    def kill(self):
        """As when the battery dies, but that the operating system's own buffers are still written."""
        own = f"--user-data-dir={self.profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if own in " ".join(process.cmdline()):
                    family = [process, *process.children(recursive=True)]
                    break
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def close(self):
        if self.context:
            self.context.close()
        self.context = None
