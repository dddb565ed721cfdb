"""Run the tests, setting up all that they need first. Arguments go to pytest."""

import os
import sys

# Any Python must be able to read this file, to get as far as the message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The tests need Python 3.11 or newer. Get it from https://www.python.org/downloads/")

from environment import ROOT, become, prepare
from system_packages import provide_for_tests

python = prepare("dev")
provide_for_tests(python)
os.chdir(ROOT)
# The tests start the app many times, and it would be compiled anew for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# One more than there are cores, since a browser test spends part of its time waiting.
workers = str((os.cpu_count() or 1) + 1)
become([python, "-m", "pytest", "-n", workers, "--dist", "worksteal", *sys.argv[1:]])
