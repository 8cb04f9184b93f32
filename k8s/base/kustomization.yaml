# Pintail, less its settings and secrets, which an overlay such as ../example supplies.
# The Terraform module installs the same files.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - accounts.yaml
  - deployment.yaml
  - disruption-budget.yaml
  - network-policies.yaml
  - service.yaml
  - tenant.yaml

configMapGenerator:
  - name: pintail-files
    files: [executor-pod.yaml, tenants.json]
