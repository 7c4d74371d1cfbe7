# Madang on PostgreSQL, for a proxy on the same machine. See hosting.md.
name: madang

services:
  madang:
    build: ..
    restart: unless-stopped
    ports:
      - 127.0.0.1:8000:8000
    environment:
      MADANG_DATABASE_URL: postgresql://madang:${POSTGRES_PASSWORD}@database/madang
      MADANG_PUBLIC_URL: ${MADANG_PUBLIC_URL:-}
      MADANG_HOST_PASSPHRASE: ${MADANG_HOST_PASSPHRASE:-}
      MADANG_WORKERS: ${MADANG_WORKERS:-2}
      # The proxy's requests arrive from Docker's own network.
      MADANG_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: madang
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one of letters and digits, and keep it in docs/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket also answers while the database is first being made.
      test: pg_isready --host 127.0.0.1 --username madang
      interval: 5s
      retries: 12

volumes:
  data:
  database:
