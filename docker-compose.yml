# Sepia on one machine. docs/production.md has the first start, and what goes into .env.
name: sepia

x-settings: &settings
  SEPIA_PUBLIC_URL: ${SEPIA_PUBLIC_URL:?Set it in .env, as docs/production.md shows}
  SEPIA_DATABASE_URL: jdbc:postgresql://postgres/sepia
  SEPIA_DATABASE_PASSWORD: ${SEPIA_DATABASE_PASSWORD:?Set it in .env, as docs/production.md shows}
  SEPIA_TEMPORAL_ADDRESS: temporal:7233
  SEPIA_TEMPORAL_UI_URL: ${SEPIA_TEMPORAL_UI_URL:-http://127.0.0.1:8233}
  SEPIA_MONITORING_HOST: 0.0.0.0

x-sepia: &sepia
  build: .
  env_file: .env
  environment: *settings
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  networks: [default, private]
  depends_on:
    postgres: {condition: service_healthy}
    temporal-namespace: {condition: service_completed_successfully}

x-postgres: &postgres
  image: postgres:18
  restart: unless-stopped
  shm_size: 256mb
  networks: [private]
  healthcheck:
    test: [CMD, pg_isready, --host=127.0.0.1]
    interval: 3s
    retries: 40

services:
  server:
    <<: *sepia
    command: [server]
    environment:
      <<: *settings
      SEPIA_HOST: 0.0.0.0
    # For a TLS proxy on this machine.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["keys:/etc/sepia:ro"]

  worker:
    <<: *sepia
    entrypoint: [sepia-worker]
    # Longer than SEPIA_WORKER_DRAIN_TIMEOUT. When the container ends, so does any apply in it.
    stop_grace_period: 3h20m
    environment:
      <<: *settings
      SEPIA_WORKER_DRAIN_TIMEOUT: ${SEPIA_WORKER_DRAIN_TIMEOUT:-195m}
    # bubblewrap makes namespaces and mounts its own /proc, which Docker's three defaults forbid. It needs no capability.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    volumes: ["keys:/etc/sepia:ro", "workers:/var/lib/sepia"]

  # For `docker compose run --rm admin keyset|bootstrap|doctor`. It alone may write the keyset.
  admin:
    <<: *sepia
    profiles: [admin]
    restart: "no"
    healthcheck: {disable: true}
    volumes: ["keys:/etc/sepia"]

  postgres:
    <<: *postgres
    environment:
      POSTGRES_USER: sepia
      POSTGRES_PASSWORD: ${SEPIA_DATABASE_PASSWORD:?Set it in .env, as docs/production.md shows}
    volumes: ["postgres:/var/lib/postgresql"]

  # Temporal has a database of its own: it cannot read Sepia's, and it needs no backup.
  temporal-postgres:
    <<: *postgres
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &temporal-password ${TEMPORAL_DATABASE_PASSWORD:?Set it in .env, as docs/production.md shows}
    volumes: ["temporal:/var/lib/postgresql"]

  temporal-schema:
    image: &temporal-tools temporalio/admin-tools:1.31.0
    entrypoint: [sh, /temporal-schema.sh]
    environment:
      SQL_PASSWORD: *temporal-password
    volumes: ["./deploy/temporal-schema.sh:/temporal-schema.sh:ro"]
    networks: [private]
    depends_on:
      temporal-postgres: {condition: service_healthy}

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: temporal-postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *temporal-password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/config/dynamicconfig/sepia.yaml
    volumes: ["./deploy/temporal.yaml:/etc/temporal/config/dynamicconfig/sepia.yaml:ro"]
    networks: [private]
    depends_on:
      temporal-schema: {condition: service_completed_successfully}

  temporal-namespace:
    image: *temporal-tools
    entrypoint: [sh, -c]
    command:
      - >-
        for _ in $$(seq 90); do
        temporal workflow count && exit;
        temporal operator namespace create --namespace default --retention 7d;
        sleep 2; done; exit 1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    networks: [private]
    depends_on: [temporal]

  # It asks for no password, so only this machine can open it.
  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DISABLE_WRITE_ACTIONS: "true"
    ports: ["127.0.0.1:8233:8080"]
    networks: [default, private]
    depends_on: [temporal]

networks:
  private:
    internal: true

volumes:
  keys:
  workers:
  postgres:
  temporal:
