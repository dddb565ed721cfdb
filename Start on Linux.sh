#!/bin/sh
start="$(cd "$(dirname "$0")" && pwd)/scripts/double_click.sh"

# A file manager gives a script no window, and a first set-up or a failure has to be seen.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "ptyxis --" "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        # shellcheck disable=SC2086
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$start" "$@"
    done
fi
exec sh "$start" "$@"
