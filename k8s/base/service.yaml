apiVersion: v1
kind: Service
metadata:
  name: pintail
spec:
  selector:
    app.kubernetes.io/name: pintail
    app.kubernetes.io/component: control-plane
  ports:
    - {name: http, port: 7420, targetPort: http, protocol: TCP}
