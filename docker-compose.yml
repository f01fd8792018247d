# Write the secrets once:  deploy/write-env.sh
# Then:                    docker compose up --build --detach --scale worker=3
name: fleetmedic

x-fleetmedic: &fleetmedic
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 30s
  # Any other setting may go in this file too.
  env_file:
    - { path: .env, required: false }
  environment:
    DATABASE_URL: postgresql://fleetmedic:${POSTGRES_PASSWORD:?run deploy/write-env.sh}@postgres:5432/fleetmedic
    REDIS_URL: redis://:${REDIS_PASSWORD:?run deploy/write-env.sh}@redis:6379
    FLEETMEDIC_ADMIN_TOKEN: ${FLEETMEDIC_ADMIN_TOKEN:?run deploy/write-env.sh}
    FLEETMEDIC_ENCRYPTION_KEY: ${FLEETMEDIC_ENCRYPTION_KEY:?run deploy/write-env.sh}
    FLEETMEDIC_HOST: 0.0.0.0
    FLEETMEDIC_PORT: "4000"
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, --eval, "fetch('http://127.0.0.1:4000/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    interval: 10s
    start_period: 60s

services:
  api:
    <<: *fleetmedic
    command: [serve, --role, api]
    ports: ["127.0.0.1:${FLEETMEDIC_PORT:-4000}:4000"]

  worker:
    <<: *fleetmedic
    command: [serve, --role, worker]
    deploy: { replicas: 2 }

  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    command: [postgres, -c, max_locks_per_transaction=256]
    environment:
      POSTGRES_USER: fleetmedic
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/write-env.sh}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fleetmedic]
      interval: 5s
      start_period: 60s

  # No volume: all that Redis holds can be found again in Postgres.
  redis:
    image: redis:8
    restart: unless-stopped
    command:
      [
        redis-server,
        --requirepass,
        "${REDIS_PASSWORD:?run deploy/write-env.sh}",
        --save,
        "",
        --maxmemory-policy,
        noeviction,
      ]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/write-env.sh}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  postgres:
