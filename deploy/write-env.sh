#!/bin/sh
# Writes new secrets for docker-compose.yml into .env, or into the file named.
set -eu
file=${1:-$(dirname "$0")/../.env}
if [ -e "$file" ]; then
  echo "$file exists. It holds the key to your stored credentials, so it is left as it is." >&2
  exit 1
fi
hex() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }
umask 077
cat >"$file" <<END
POSTGRES_PASSWORD=$(hex)
REDIS_PASSWORD=$(hex)
FLEETMEDIC_ADMIN_TOKEN=$(hex)
FLEETMEDIC_ENCRYPTION_KEY=$(head -c 32 /dev/urandom | base64)
END
