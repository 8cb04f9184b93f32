apiVersion: apps/v1
kind: Deployment
metadata:
  name: pintail-tempo
spec:
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: pintail, app.kubernetes.io/component: tempo}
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
        - name: tempo
          image: grafana/tempo:2.9.5
          args:
            - -config.file=/etc/tempo/tempo.yaml
          resources:
            requests: {cpu: 50m, memory: 1Gi}
            limits: {memory: 1Gi}
          readinessProbe:
            httpGet: {path: /ready, port: 3200}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/tempo}
            - {name: data, mountPath: /var/tempo}
      volumes:
        - name: config
          configMap: {name: pintail-tempo}
        - name: data
          emptyDir: {sizeLimit: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: pintail-tempo
spec:
  selector: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: tempo}
  ports:
    - {name: http, port: 3200, protocol: TCP}
    - {name: otlp-grpc, port: 4317, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-tempo
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: tempo}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: collector}
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: grafana}
