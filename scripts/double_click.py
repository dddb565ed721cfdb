"""What the double-click files run: set up in sight, then leave the app running with no console."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress

from environment import ENVIRONMENTS, ROOT, serve_command

LOG = ROOT / "scorekeeper.log"
LONGEST_LOG = 1_000_000
FIREWALL = """
Windows may now ask whether Python can use the network. Choose Allow, for both private and public networks.
Cancel would shut out the tablets. If that happens, the page "Connect a tablet" gives the way back.
Press Enter to go on."""


def warn_of_firewall() -> None:
    """Windows asks once for each Python, and an environment lasts as long as its Python."""
    warned = ENVIRONMENTS / "app" / "firewall.stamp"
    if sys.platform == "win32" and not warned.exists():
        with suppress(EOFError):
            input(FIREWALL)
        warned.touch()


def launch(command: list[str]) -> subprocess.Popen[bytes]:
    # The log holds the link that lets a device in, so it is its owner's alone.
    with open(LOG, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as log:
        log.write(time.strftime("Started %Y-%m-%d %H:%M:%S\n").encode())
        log.flush()
        apart = 0
        if sys.platform == "win32":
            apart = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=apart,
        )


def main() -> None:
    print("Starting the Hand & Foot Scorekeeper...", flush=True)
    command = serve_command(sys.argv[1:])
    warn_of_firewall()
    # Windows won't rename the log of a copy that is still running.
    with suppress(OSError):
        if LOG.stat().st_size > LONGEST_LOG:
            LOG.replace(ROOT / "scorekeeper-old.log")
    earlier = LOG.stat().st_size if LOG.exists() else 0
    app = launch(command)
    while True:
        ended = app.poll() is not None
        said = LOG.read_bytes()[earlier:].decode(errors="replace")
        if link := re.search(r"^http\S+(?=\r?\n)", said, re.MULTILINE):
            print(f"It is running, and you may close this window. If no browser opens, go to:\n{link[0]}")
            return
        if ended:
            sys.exit(f"{said}\nThe scorekeeper could not start. This message is kept in {LOG}")
        time.sleep(0.1)


if __name__ == "__main__":
    main()
