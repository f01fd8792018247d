#!/bin/sh
# For the main branch: makes the service match the folder. FLEETMEDIC_TOKEN is an admin's.
cd "$(dirname "$0")/.." || exit
exec fleetmedic apply -R -f fleet --source fleet --prune "$@"
