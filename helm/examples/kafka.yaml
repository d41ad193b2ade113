# Each service on a cluster with TLS and SCRAM, behind an ingress, watched by the Prometheus Operator.
# It expects the Secrets crosswire (token, webhook-secret), kafka-ca (ca.crt), kafka-user (password) and news-tls.
kafka:
  brokers: ["kafka-1.example.org:9093", "kafka-2.example.org:9093"]
  tls: { enabled: true, secret: kafka-ca, ca: ca.crt }
  sasl:
    mechanism: scram-sha-512
    username: crosswire
    password: { name: kafka-user }

services:
  embed: { replicas: 2 }
  cluster: { standby: true }
modelCache: { create: true }

config:
  languages: [en, fr]
  feeds: [/etc/crosswire/feeds.txt]
  alerts:
    - { on: new-story, to: [desk] }
  destinations:
    desk: { type: webhook, url: "https://desk.example.org/hook", secret: { env: WEBHOOK_SECRET } }
files:
  feeds.txt: |
    https://example.org/world.rss
env:
  - name: WEBHOOK_SECRET
    valueFrom: { secretKeyRef: { name: crosswire, key: webhook-secret } }

ingress: { enabled: true, host: news.example.org, tlsSecret: news-tls }
serviceMonitor: { enabled: true }
prometheusRule: { enabled: true }
dashboards: { enabled: true }
