global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

# The control plane reports for its executors, which may not live as long as one interval.
scrape_configs:
  - job_name: pintail
    authorization:
      credentials_file: /etc/pintail/token
    static_configs:
      - targets: ["pintail:7420"]
