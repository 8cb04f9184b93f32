# The template of executors' and programs' pods. The control plane adds the image, the size, the volumes, the labels
# and the security context.
apiVersion: v1
kind: Pod
metadata:
  labels:
    app.kubernetes.io/name: pintail
spec:
  serviceAccountName: pintail-executor
  containers:
    - name: executor
      imagePullPolicy: IfNotPresent
      envFrom:
        - secretRef: {name: pintail-executor}
