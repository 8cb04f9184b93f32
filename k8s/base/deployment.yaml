apiVersion: apps/v1
kind: Deployment
metadata:
  name: pintail
  labels: &labels
    app.kubernetes.io/name: pintail
    app.kubernetes.io/instance: pintail
    app.kubernetes.io/component: control-plane
spec:
  # One leads, and the other takes its jobs over if it goes. Both serve the API.
  replicas: 2
  strategy:
    type: RollingUpdate
    # The new replicas all start at once, so that the lead seldom passes to an old one that is about to go.
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      serviceAccountName: pintail-control-plane
      # The Service's link would set PINTAIL_PORT to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
          matchLabelKeys: [pod-template-hash]
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: control-plane
          image: pintail-control-plane
          imagePullPolicy: IfNotPresent
          ports:
            - {name: http, containerPort: 7420, protocol: TCP}
            - {name: internal, containerPort: 7421, protocol: TCP}
          envFrom:
            - configMapRef: {name: pintail-settings}
            - secretRef: {name: pintail-control-plane}
          env:
            # Named one by one, so that the pod does not start without them.
            - name: PINTAIL_TOKEN
              valueFrom: {secretKeyRef: {name: pintail-control-plane, key: PINTAIL_TOKEN}}
            - name: PINTAIL_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pintail-control-plane, key: PINTAIL_DATABASE_URL}}
            - name: PINTAIL_STORAGE
              valueFrom: {configMapKeyRef: {name: pintail-settings, key: PINTAIL_STORAGE}}

            - {name: JDK_JAVA_OPTIONS, value: -XX:MaxRAMPercentage=70}
            - {name: PINTAIL_HOST, value: 0.0.0.0}
            - {name: PINTAIL_HOME, value: /tmp/home}
            - {name: PINTAIL_POOL, value: kubernetes}
            - {name: PINTAIL_EXECUTOR_TEMPLATE, value: /etc/pintail/executor-pod.yaml}
            - {name: PINTAIL_TENANTS, value: /etc/pintail/tenants.json}
            - name: PINTAIL_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: PINTAIL_POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: PINTAIL_POD_UID
              valueFrom: {fieldRef: {fieldPath: metadata.uid}}
            - name: PINTAIL_POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {memory: 2Gi}
          startupProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          # The other replica takes over from a silent leader without this, so it need not be hasty.
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          # Lets the Service stop sending requests here first.
          lifecycle:
            preStop: {sleep: {seconds: 2}}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: files, mountPath: /etc/pintail, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 10Gi}
        - name: files
          configMap: {name: pintail-files}
