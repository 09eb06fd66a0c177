# `docker compose up` serves https://localhost. docs/guides/operator.md says how to use your own name, and how to scale.
name: paraph

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging: { driver: local }

x-paraph: &paraph
  <<: *confined
  image: paraph:local
  pull_policy: never
  tmpfs: [/tmp]

x-service: &service
  <<: *paraph
  restart: unless-stopped
  stop_grace_period: 30s
  mem_limit: 512m
  depends_on:
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-on-bus: &on-bus
  PARAPH_DATA: /tmp/paraph
  PARAPH_LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  NATS_URL_FILE: /run/secrets/bus/url

x-with-database: &with-database
  <<: *on-bus
  DATABASE_URL_FILE: /run/secrets/database/url
  PARAPH_SITE_KEY_FILE: /run/secrets/site-key/site.key

x-public-url: &public-url ${PARAPH_PUBLIC_URL:-https://localhost}
x-database-login: &database-login database-login:/run/secrets/database:ro
x-site-key: &site-key site-key:/run/secrets/site-key:ro
# The record of erasures and revocations, which a restore applies. It must outlive the database's volume.
x-revocations: &revocations revocations:/revocations

services:
  caddy:
    <<: *confined
    image: caddy:2-alpine
    restart: unless-stopped
    mem_limit: 512m
    cap_add: [NET_BIND_SERVICE]
    ports: ['${PARAPH_HTTP_PORT:-80}:80', '${PARAPH_HTTPS_PORT:-443}:${PARAPH_HTTPS_PORT:-443}']
    networks: [edge]
    environment:
      PARAPH_PUBLIC_URL: *public-url
    entrypoint: [sh, /etc/caddy/start]
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, ./deploy/start-caddy:/etc/caddy/start:ro, certificates:/data]
    tmpfs: [/config]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, http://127.0.0.1:2020]
      interval: 5s

  gateway:
    <<: *service
    command: serve gateway
    networks: [edge, default]
    env_file: [{ path: .env, required: false }]
    environment: &gateway-settings
      <<: *with-database
      PARAPH_PUBLIC_URL: *public-url
      # Only this project's containers can reach a gateway, and Caddy replaces the X-Forwarded headers that it gets.
      PARAPH_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      PARAPH_DRAIN_SECONDS: 5
      PARAPH_REVOCATIONS: /revocations
    volumes: [gateway-login:/run/secrets/bus:ro, *database-login, *site-key, *revocations]

  preprocess:
    <<: *service
    command: serve preprocess
    environment: *on-bus
    volumes: [preprocess-login:/run/secrets/bus:ro]

  verifier:
    <<: *service
    command: serve verifier
    environment:
      <<: *with-database
      PARAPH_VERIFIER_CACHE_MB:
    volumes: [verifier-login:/run/secrets/bus:ro, *database-login, *site-key]

  identifier:
    <<: *service
    command: serve identifier
    mem_limit: 1g
    environment: *with-database
    volumes: [identifier-login:/run/secrets/bus:ro, *database-login, *site-key]

  trainer:
    <<: *service
    command: serve trainer
    mem_limit: 2g
    environment: *with-database
    volumes: [trainer-login:/run/secrets/bus:ro, *database-login, *site-key]

  nats:
    <<: *confined
    image: nats:2-alpine
    command: --config /etc/nats/nats.conf --http_port 8222
    user: '65534:65534'
    restart: unless-stopped
    mem_limit: 512m
    depends_on:
      secrets: { condition: service_completed_successfully }
    volumes: [./deploy/nats.conf:/etc/nats/nats.conf:ro, nats-secrets:/etc/nats/secrets:ro]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, http://127.0.0.1:8222/healthz]
      interval: 3s

  postgres:
    <<: *confined
    image: postgres:17-bookworm
    command: -c shared_buffers=256MB -c max_connections=200 -c max_wal_size=2GB
    user: postgres
    restart: unless-stopped
    stop_grace_period: 60s
    mem_limit: 2g
    shm_size: 256m
    depends_on:
      secrets: { condition: service_completed_successfully }
    environment:
      POSTGRES_PASSWORD_FILE: /docker-entrypoint-initdb.d/password
    volumes:
      - database:/var/lib/postgresql/data
      - {
          type: volume,
          source: postgres-secrets,
          target: /docker-entrypoint-initdb.d,
          read_only: true,
          volume: { nocopy: true },
        }
    tmpfs: [/tmp, '/var/run/postgresql:mode=1777']
    healthcheck:
      # Over TCP, which is off while the first run sets the database up.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1]
      interval: 3s
      start_period: 60s

  # Runs first, and ends. It also builds the image that the services share.
  secrets:
    <<: *paraph
    build: .
    entrypoint: make-secrets
    network_mode: none
    mem_limit: 64m
    healthcheck: { disable: true }
    volumes:
      - site-key:/run/paraph/site-key
      - database-login:/run/paraph/database
      - postgres-secrets:/run/paraph/postgres
      - nats-secrets:/run/paraph/nats
      - gateway-login:/run/paraph/gateway
      - preprocess-login:/run/paraph/preprocess
      - verifier-login:/run/paraph/verifier
      - identifier-login:/run/paraph/identifier
      - trainer-login:/run/paraph/trainer

  # For `docker compose run --rm cli doctor`, and for backup, restore and key. It alone may write the site key.
  cli:
    <<: *service
    profiles: [cli]
    command: --help
    restart: 'no'
    healthcheck: { disable: true }
    # Its output is a key or a backup.
    logging: { driver: none }
    environment:
      <<: *gateway-settings
      PARAPH_URL: http://gateway:8080
    volumes: [gateway-login:/run/secrets/bus:ro, *database-login, site-key:/run/secrets/site-key, *revocations]

networks:
  edge:

volumes:
  database:
  revocations:
  certificates:
  site-key:
  database-login:
  postgres-secrets:
  nats-secrets:
  gateway-login:
  preprocess-login:
  verifier-login:
  identifier-login:
  trainer-login:
