# One server and two workers on a three-node JetStream cluster:
#
#   TELEGRAM_TOKEN=... DISCORD_TOKEN=... docker compose up --build
#
# UNSTUCK_WEB=true adds the chat page at http://127.0.0.1:8080. NATS has no
# password here, and no port outside the project's own network.
name: unstuck

x-nats: &nats
  image: nats:2.12-alpine
  restart: unless-stopped
  command: ["--config", "/etc/nats/unstuck.conf"]
  configs:
    - source: nats
      target: /etc/nats/unstuck.conf
  healthcheck:
    test: ["CMD", "wget", "-q", "--spider", "http://127.0.0.1:8222/healthz?js-enabled-only=true"]
    interval: 5s

x-unstuck: &unstuck
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    nats1: {condition: service_healthy}
    nats2: {condition: service_healthy}
    nats3: {condition: service_healthy}

x-queue: &queue
  NATS_URL: nats://nats1:4222,nats://nats2:4222,nats://nats3:4222
  NATS_REPLICAS: "3"

services:
  serve:
    <<: *unstuck
    environment:
      <<: *queue
      TELEGRAM_TOKEN: ${TELEGRAM_TOKEN:-}
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      UNSTUCK_WEB: ${UNSTUCK_WEB:-false}
      UNSTUCK_WORKERS: "0"
    ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *unstuck
    command: ["worker"]
    environment: *queue
    deploy:
      replicas: 2

  nats1:
    <<: *nats
    environment: {NODE: nats1}
    volumes: ["nats1:/data"]
  nats2:
    <<: *nats
    environment: {NODE: nats2}
    volumes: ["nats2:/data"]
  nats3:
    <<: *nats
    environment: {NODE: nats3}
    volumes: ["nats3:/data"]

configs:
  nats:
    content: |
      server_name: $$NODE
      http: 127.0.0.1:8222
      jetstream {
        store_dir: /data
        sync_interval: always
      }
      cluster {
        name: unstuck
        port: 6222
        routes: ["nats://nats1:6222", "nats://nats2:6222", "nats://nats3:6222"]
      }

volumes:
  nats1:
  nats2:
  nats3:
