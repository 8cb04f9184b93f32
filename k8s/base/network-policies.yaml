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
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: pintail}
      ports:
        - {port: 7421, protocol: TCP}
