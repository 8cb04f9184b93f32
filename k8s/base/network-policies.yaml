# Nothing reaches a Pintail pod, but what another policy allows. Egress is open: jobs read from wherever their data is.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-closed
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-control-plane
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: control-plane}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail}
        - namespaceSelector:
            matchLabels: {pintail.dev/client: "true"}
      ports:
        - {port: 7420, protocol: TCP}
---
# Executors fetch shuffles from one another, on a port that each picks.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-executors
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: executor}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: executor}
