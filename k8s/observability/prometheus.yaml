apiVersion: apps/v1
kind: Deployment
metadata:
  name: pintail-prometheus
spec:
  replicas: 1
  selector:
    matchLabels: &labels {app.kubernetes.io/name: pintail, app.kubernetes.io/component: prometheus}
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
        - name: prometheus
          image: prom/prometheus:v3.7.3
          args:
            - --config.file=/etc/prometheus/prometheus.yaml
            - --storage.tsdb.path=/prometheus
            - --storage.tsdb.retention.size=4GB
          resources:
            requests: {cpu: 50m, memory: 512Mi}
            limits: {memory: 512Mi}
          readinessProbe:
            httpGet: {path: /-/ready, port: 9090}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/prometheus}
            - {name: token, mountPath: /etc/pintail}
            - {name: data, mountPath: /prometheus}
      volumes:
        - name: config
          configMap: {name: pintail-prometheus}
        - name: token
          secret:
            secretName: pintail-control-plane
            items: [{key: PINTAIL_METRICS_TOKEN, path: token}]
        - name: data
          emptyDir: {sizeLimit: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: pintail-prometheus
spec:
  selector: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: prometheus}
  ports:
    - {name: http, port: 9090, protocol: TCP}
---
# A name for the addresses of all the control plane's replicas, ready or not.
apiVersion: v1
kind: Service
metadata:
  name: pintail-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: control-plane}
  ports:
    - {name: http, port: 7420, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-prometheus
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: prometheus}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: grafana}
