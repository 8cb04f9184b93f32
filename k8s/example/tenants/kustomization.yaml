# Declares tenants. Each needs an entry in tenants.json, a copy of sales.yaml, and a file with storage keys of its own.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - sales.yaml

configMapGenerator:
  - name: pintail-files
    behavior: merge
    files: [tenants.json]

secretGenerator:
  # The control plane's keys reach every tenant's data, so the tenant default may share them no longer.
  - name: pintail-tenant-default
    behavior: replace
    envs: [default.env]
    options: {disableNameSuffixHash: true}
  - name: pintail-tenant-sales
    envs: [sales.env]
    options: {disableNameSuffixHash: true}
