global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  # One job for the whole installation: the rules and dashboards add its processes up.
  - job_name: crosswire
    # The api service writes it. The series with headlines are only for those who may read the API.
    authorization: { credentials_file: /run/crosswire/token }
    # Compose resolves a service's name to all its copies.
    dns_sd_configs:
      - names: [ingest, embed, cluster, summarizer, alerter, api]
        type: A
        port: 8470
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: component
