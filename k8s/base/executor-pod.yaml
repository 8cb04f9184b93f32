# The template of executors' and programs' pods, for every tenant. The control plane adds the image, the size, the
# volumes, the labels, the security context, and the tenant's service account and storage keys.
apiVersion: v1
kind: Pod
metadata:
  labels:
    app.kubernetes.io/name: pintail
spec:
  containers:
    - name: executor
      imagePullPolicy: IfNotPresent
      envFrom:
        - secretRef: {name: pintail-shared}
