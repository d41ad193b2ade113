# docker compose -f deploy/compose.yaml up --build --detach
# Every port is published on loopback alone. See docs/deploying.md.
name: crosswire

x-service: &service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 1m
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  depends_on:
    kafka: { condition: service_healthy }
  environment: &environment
    CROSSWIRE_CONFIG: /etc/crosswire/crosswire.yaml
    CROSSWIRE_BROKERS: kafka:19092
    CROSSWIRE_PUBLIC_URL: ${PUBLIC_URL:-http://localhost:8470}
    MAIL_PASSWORD: ${MAIL_PASSWORD:-}
    HF_ENDPOINT: ${HF_ENDPOINT:-}
    CROSSWIRE_TRANSLATOR_MIRROR: ${CROSSWIRE_TRANSLATOR_MIRROR:-}
  volumes:
    - &settings ./crosswire:/etc/crosswire:ro
    - &model model:/data/cache

services:
  # These three share their work among up to four copies: up --scale embed=2
  ingest:
    <<: *service
    # The demo writes to no brokers but those of its flag.
    command: run --only ingest ${DEMO:+--demo --brokers kafka:19092}
  embed:
    <<: *service
    command: run --only embed
  summarizer:
    <<: *service
    command: run --only summarizer

  # These two are one task each. Compose refuses to scale a service whose container is named.
  cluster:
    <<: *service
    container_name: ${COMPOSE_PROJECT_NAME}-cluster
    command: run --only cluster
  alerter:
    <<: *service
    container_name: ${COMPOSE_PROJECT_NAME}-alerter
    command: run --only alerter

  api:
    <<: *service
    # To sign in to the page: exec api crosswire link
    # Prometheus gets the token that only reads, without which /metrics has no headlines.
    entrypoint:
      - sh
      - -ec
      - |
        crosswire token --read > /data/scrape/token.new
        mv /data/scrape/token.new /data/scrape/token
        exec crosswire "$$@"
      - sh
    command: run --only api
    environment:
      <<: *environment
      CROSSWIRE_TOKEN: ${CROSSWIRE_TOKEN:-}
    volumes: ["api:/data", "scrape:/data/scrape", *settings, *model]
    ports: ["127.0.0.1:8470:8470"]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      CLUSTER_ID: Y3Jvc3N3aXJlLWthZmthMQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      test: [CMD, nc, -z, kafka, "19092"]
      interval: 5s
      start_period: 2m
    volumes: ["kafka:/var/lib/kafka/data"]
    ports: ["127.0.0.1:9092:9092"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes: ["./prometheus:/etc/prometheus:ro", "scrape:/run/crosswire:ro", "prometheus:/prometheus"]
    ports: ["127.0.0.1:9090:9090"]

  alertmanager:
    image: prom/alertmanager:v0.28.1
    restart: unless-stopped
    volumes: ["./alertmanager:/etc/alertmanager:ro", "alertmanager:/alertmanager"]
    ports: ["127.0.0.1:9093:9093"]

  grafana:
    image: grafana/grafana:12.3.1
    restart: unless-stopped
    # The password of admin is made at the first start: exec grafana cat /var/lib/grafana/admin-password
    # Grafana takes it from the setting only for a new database, so one that is there already is told.
    entrypoint:
      - sh
      - -ec
      - |
        file=$$GF_SECURITY_ADMIN_PASSWORD__FILE
        if [ ! -s "$$file" ]; then
          (umask 077; head -c 24 /dev/urandom | base64 > "$$file.new")
          [ ! -e /var/lib/grafana/grafana.db ] || grafana cli admin reset-admin-password --password-from-stdin < "$$file.new"
          mv "$$file.new" "$$file"
        fi
        exec /run.sh
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /var/lib/grafana/admin-password
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/newsroom.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/generated:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]

volumes:
  alertmanager:
  api:
  grafana:
  kafka:
  model:
  prometheus:
  scrape:
