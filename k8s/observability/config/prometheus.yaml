global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

# The control plane reports for its executors, which may not live as long as one interval.
scrape_configs:
  - job_name: pintail
    authorization:
      credentials_file: /etc/pintail/token
    # Each replica has metrics of its own, so they are not scraped through the Service that picks one.
    dns_sd_configs:
      - {names: [pintail-replicas], type: A, port: 7420, refresh_interval: 15s}
