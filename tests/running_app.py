"""The real `scorekeeper serve`, as a process on loopback."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

from tests import postgresql


class RunningApp:
    def __init__(self, data, command="serve", env=None, port=0):
        self.arguments = [sys.executable, "-m", "scorekeeper", command, "--data", str(data), "--no-browser"]
        self.env = (env or os.environ) | postgresql.environment_for(data)
        self.port = port
        self.start()

    def start(self):
        """On the port that it had before, if it has run before."""
        arguments = [*self.arguments, "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8", env=self.env)
        self.link = next(line.strip() for line in self.process.stdout if line.startswith("http"))
        self.port = self.port or urlsplit(self.link).port

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
