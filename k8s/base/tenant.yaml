# What each tenant needs. Its pods run users' code, so their account has an identity for storage, and no right in the cluster.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pintail-tenant-default
automountServiceAccountToken: false
---
# Its executors fetch shuffles from one another, on a port that each picks.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-tenant-default
spec:
  podSelector:
    matchLabels: &executors
      app.kubernetes.io/name: pintail
      app.kubernetes.io/component: executor
      pintail.dev/tenant: "default"
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: *executors
