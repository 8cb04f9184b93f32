# Publishes the API and the console over TLS. The overlay sets the host, and the Secret pintail-tls holds its certificate.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - ingress.yaml
  - network-policy.yaml
