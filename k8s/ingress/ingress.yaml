apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: pintail
  annotations:
    # Progress and results must reach the client as they are made, and a result may be long in coming.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    # Uploads stream through, and the service enforces its own limit on their size.
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
spec:
  tls:
    - hosts: [pintail.example.com]
      secretName: pintail-tls
  rules:
    - host: pintail.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: pintail
                port: {name: http}
