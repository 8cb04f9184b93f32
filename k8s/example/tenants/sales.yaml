# A copy of ../../base/tenant.yaml, with this tenant's name.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pintail-tenant-sales
automountServiceAccountToken: false
---
# Its executors fetch shuffles from one another, on a port that each picks.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-tenant-sales
spec:
  podSelector:
    matchLabels: &executors
      app.kubernetes.io/name: pintail
      app.kubernetes.io/component: executor
      pintail.dev/tenant: "sales"
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: *executors
