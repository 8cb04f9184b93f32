# No network policy lets anything in: reach it with kubectl port-forward.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pintail-grafana
spec:
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: pintail, app.kubernetes.io/component: grafana}
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: grafana
          image: grafana/grafana:12.3.7
          env:
            - name: GF_SECURITY_ADMIN_PASSWORD
              valueFrom: {secretKeyRef: {name: pintail-grafana, key: GF_SECURITY_ADMIN_PASSWORD}}
            - {name: GF_ANALYTICS_REPORTING_ENABLED, value: "false"}
            - {name: GF_ANALYTICS_CHECK_FOR_UPDATES, value: "false"}
            - {name: GF_PLUGINS_PREINSTALL_DISABLED, value: "true"}
          resources:
            requests: {cpu: 50m, memory: 512Mi}
            limits: {memory: 512Mi}
          readinessProbe:
            httpGet: {path: /api/health, port: 3000}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, subPath: grafana-dashboards.yaml, mountPath: /etc/grafana/provisioning/dashboards/pintail.yaml}
            - {name: config, subPath: grafana-data-sources.yaml, mountPath: /etc/grafana/provisioning/datasources/pintail.yaml}
            - {name: dashboards, mountPath: /etc/grafana/dashboards}
            - {name: data, mountPath: /var/lib/grafana}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: pintail-grafana}
        - name: dashboards
          configMap: {name: pintail-dashboards}
        - name: data
          emptyDir: {sizeLimit: 1Gi}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: pintail-grafana
spec:
  selector: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: grafana}
  ports:
    - {name: http, port: 3000, protocol: TCP}
