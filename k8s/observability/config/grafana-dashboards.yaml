apiVersion: 1
providers:
  - name: pintail
    folder: Pintail
    type: file
    options: {path: /etc/grafana/dashboards}
