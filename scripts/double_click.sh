#!/bin/sh
# What the Mac and Linux double-click files share: find a Python, and keep a failure in sight.

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python "$@"; do
        python=$(command -v "$python") || continue
        # Apple's own is too old, and running it asks to install the developer tools.
        [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    return 1
}

if find_python /opt/homebrew/bin/python3 /Library/Frameworks/Python.framework/Versions/Current/bin/python3; then
    "$python" "$(dirname "$0")/double_click.py" "$@" && exit
else
    echo "The scorekeeper needs Python 3.11 or newer, which is free. This computer does not have it yet."
    echo
    if [ "$(uname)" = Darwin ]; then
        echo "1. Go to https://www.python.org/downloads/ and download Python."
        echo "2. Open the download, and follow its steps."
    else
        echo "1. Open your system's software center, or a terminal."
        echo "2. Install Python. On Debian or Ubuntu: sudo apt install python3 python3-venv"
    fi
    echo "3. Double-click this file again."
fi
echo
echo "Press Enter to close this window."
read -r _
exit 1
