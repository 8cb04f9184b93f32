# An ingress controller or load balancer may call from any address. The token guards the API.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pintail-published
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pintail, app.kubernetes.io/component: control-plane}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: 7420, protocol: TCP}
