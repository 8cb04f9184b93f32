# An OpenTelemetry collector, Tempo, Prometheus and Grafana, set up for Pintail. What they store lasts as long as their pods.
# The overlay supplies the Secret pintail-grafana, with the key GF_SECURITY_ADMIN_PASSWORD, and gives the Secret
# pintail-control-plane the key PINTAIL_METRICS_TOKEN.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - collector.yaml
  - grafana.yaml
  - prometheus.yaml
  - tempo.yaml

configMapGenerator:
  - name: pintail-settings
    behavior: merge
    literals:
      - OTEL_EXPORTER_OTLP_ENDPOINT=http://pintail-collector:4318
  - name: pintail-collector
    files: [config/collector.yaml]
  - name: pintail-tempo
    files: [config/tempo.yaml]
  - name: pintail-prometheus
    files: [config/prometheus.yaml, alerts.yaml]
  - name: pintail-grafana
    files: [config/grafana-dashboards.yaml, config/grafana-data-sources.yaml]
  - name: pintail-dashboards
    files:
      - dashboards/autoscaling.json
      - dashboards/jobs.json
      - dashboards/shuffle.json
      - dashboards/traces.json
