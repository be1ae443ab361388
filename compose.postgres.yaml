# PostgreSQL and two processes of one shard each. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then:
#   docker compose -f compose.postgres.yaml up -d --build
x-shard: &shard
  extends: {file: compose.yaml, service: bot}
  depends_on:
    postgres: {condition: service_healthy}

x-settings: &settings
  DATABASE_URL: postgresql://twistkeeper@postgres/twistkeeper
  # Apart from the URL, where some of its characters would need escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a database password and put it in .env}
  SHARD_COUNT: "2"

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: twistkeeper
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the temporary server of the first start listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=twistkeeper]
      interval: 5s
      retries: 12
    restart: unless-stopped

  shard-0:
    <<: *shard
    environment: {<<: *settings, SHARD_IDS: "0"}

  shard-1:
    <<: *shard
    environment: {<<: *settings, SHARD_IDS: "1"}

volumes:
  data:
  postgres:
