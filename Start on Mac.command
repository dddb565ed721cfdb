#!/bin/sh
exec sh "$(dirname "$0")/scripts/double_click.sh" "$@"
