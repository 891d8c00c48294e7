# Meldhall with PostgreSQL, Redis and HTTPS on one machine. docs/deploy.md says what goes in .env.
name: meldhall

services:
  meldhall:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      MELDHALL_DATABASE_URL: postgresql://meldhall:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/meldhall
      MELDHALL_REDIS_URL: redis://redis:6379
      MELDHALL_ADMIN_TOKEN: ${MELDHALL_ADMIN_TOKEN:?Set it in deploy/.env}
      MELDHALL_METRICS_TOKEN: ${MELDHALL_METRICS_TOKEN:-}
      MELDHALL_PUBLIC_URL: https://${DOMAIN:?Set it in deploy/.env}
      TZ: ${TZ:-UTC}
      MELDHALL_OPEN_SIGNUP: ${MELDHALL_OPEN_SIGNUP:-false}
      MELDHALL_WORKERS: ${MELDHALL_WORKERS:-2}
      MELDHALL_TRUSTED_PROXIES: &front 172.29.71.0/24
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    networks: [front, back]
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: meldhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    healthcheck:
      # Over TCP, since the image first runs a temporary server that has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, meldhall]
      interval: 2s
      retries: 30
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]
    shm_size: 256m
    stop_grace_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7
    # It carries only wake-ups and rate limits, so it keeps nothing on disk.
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    networks: [back]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set it in deploy/.env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [meldhall]
    networks: [front]
    restart: unless-stopped

networks:
  front:
    ipam:
      config: [{subnet: *front}]
  back:
    internal: true

volumes:
  postgres:
  certificates:
