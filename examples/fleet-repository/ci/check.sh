#!/bin/sh
# For a pull request: prints what merging it would do, as Markdown. FLEETMEDIC_TOKEN is a viewer's.
cd "$(dirname "$0")/.." || exit
fleetmedic diff -R -f fleet --source fleet --prune -o markdown "$@"
status=$?
# 1 only means that there are differences. Above it, the files could not be applied.
[ "$status" -le 1 ] || exit "$status"
