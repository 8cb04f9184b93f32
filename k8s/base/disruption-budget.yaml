# The one control plane may always be evicted: to ask that it stay available would block its node's drain for ever.
# Executors need no budget, since each hands its data to storage before it goes.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pintail
spec:
  maxUnavailable: 1
  # Without this, a control plane that is not ready could never be evicted.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: pintail
      app.kubernetes.io/component: control-plane
