# Copy this folder beside itself, edit it, and add secrets.env and shared.env, as docs/deploy.md describes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: pintail

resources:
  - namespace.yaml
  - ../base

images:
  - name: pintail-control-plane
    newName: REGISTRY/pintail-control-plane
    newTag: "TAG"

configMapGenerator:
  - name: pintail-settings
    literals:
      - PINTAIL_EXECUTOR_IMAGE=REGISTRY/pintail-executor:TAG
      - PINTAIL_STORAGE=s3://BUCKET/pintail
      - PINTAIL_CORES=16
      - PINTAIL_MEMORY=64g

secretGenerator:
  # This name gets a hash of both files, so that a change to either restarts the control plane, and the executors with it.
  - name: pintail-control-plane
    envs: [secrets.env, shared.env]
  # Kustomize cannot rewrite a name inside the pod template.
  - name: pintail-executor
    envs: [shared.env]
    options: {disableNameSuffixHash: true}
