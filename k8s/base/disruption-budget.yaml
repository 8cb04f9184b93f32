# Replicas of the control plane are evicted one at a time, so that one is there to lead.
# Executors need no budget, since each hands its data to storage before it goes.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pintail
spec:
  maxUnavailable: 1
  # Without this, a replica that is not ready could never be evicted.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: pintail
      app.kubernetes.io/component: control-plane
