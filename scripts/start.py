"""Start the scorekeeper, setting it up first if need be. Flags go to `scorekeeper serve`."""

import sys

# Any Python must be able to read this file, to get as far as the message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The scorekeeper needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")

from environment import become, serve_command

become(serve_command(sys.argv[1:]))
