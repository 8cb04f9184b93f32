apiVersion: apps/v1
kind: Deployment
metadata:
  name: pintail-collector
spec:
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: pintail, app.kubernetes.io/component: collector}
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
        - name: collector
          image: otel/opentelemetry-collector:0.130.0
          args:
            - --config=/etc/collector/collector.yaml
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {memory: 256Mi}
          readinessProbe:
            httpGet: {path: /, port: 13133}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/collector}
      volumes:
        - name: config
          configMap: {name: pintail-collector}
---
apiVersion: v1
kind: Service
metadata:
  name: pintail-collector
spec:
  selector: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: collector}
  ports:
    - {name: otlp-grpc, port: 4317, protocol: TCP}
    - {name: otlp-http, port: 4318, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-collector
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: collector}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: control-plane}
