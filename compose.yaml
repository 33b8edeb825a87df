# One node on PostgreSQL and Valkey. Put SECRET, POSTGRES_PASSWORD and PUBLIC_URL in a .env file beside this one.
services:
  signpost:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-http://localhost:3000}
      SECRET: ${SECRET:?make one with openssl rand -hex 32}
      DATABASE_URL: postgresql://signpost:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgresql/signpost
      REDIS_URL: redis://valkey
      # The port is published on loopback only, so a proxy on the host arrives from Docker's private network.
      TRUSTED_PROXIES: loopback,uniquelocal
    volumes: ["journal:/data"]
    depends_on:
      postgresql: { condition: service_healthy }
      valkey: { condition: service_started }

  postgresql:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: signpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=signpost"]
      interval: 2s
      retries: 30

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # Spent nonces must outlast a restart, and must never be evicted.
    command: ["valkey-server", "--appendonly", "yes", "--maxmemory-policy", "noeviction"]
    volumes: ["valkey:/data"]

volumes:
  journal:
  postgresql:
  valkey:
