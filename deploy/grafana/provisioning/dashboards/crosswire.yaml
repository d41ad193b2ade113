apiVersion: 1
providers:
  - name: crosswire
    folder: crosswire
    type: file
    options:
      path: /etc/grafana/dashboards
