# Copy this folder beside itself, edit it, and add secrets.env, keys.env and shared.env, as docs/deploy.md describes.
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
  # This name gets a hash of the files, so that a change to any restarts the control plane, and the executors with it.
  - name: pintail-control-plane
    envs: [secrets.env, keys.env, shared.env]
  # The service finds these two by their names.
  - name: pintail-shared
    envs: [shared.env]
    options: {disableNameSuffixHash: true}
  - name: pintail-tenant-default
    envs: [keys.env]
    options: {disableNameSuffixHash: true}
