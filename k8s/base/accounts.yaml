apiVersion: v1
kind: ServiceAccount
metadata:
  name: pintail-control-plane
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pintail-control-plane
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, delete, get, list, watch]
  # For a program's output, and a dead executor's last words.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # Keeps the pods' credentials out of their specs. No secret can be read back through the API.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pintail-control-plane
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pintail-control-plane
subjects:
  - kind: ServiceAccount
    name: pintail-control-plane
