apiVersion: apps/v1
kind: Deployment
metadata:
  name: meldhall
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: meldhall, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: meldhall, app.kubernetes.io/component: server}
    spec:
      automountServiceAccountToken: false
      # Or the Service below would set MELDHALL_PORT to tcp://….
      enableServiceLinks: false
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: meldhall
          args: [serve]
          envFrom:
            - configMapRef: {name: meldhall}
            - secretRef: {name: meldhall}
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 150
          # Not /ready: a restart does nothing for a database that is down.
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Time for the ingress to stop sending requests here.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: meldhall
spec:
  selector: {app.kubernetes.io/name: meldhall, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: meldhall
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: meldhall, app.kubernetes.io/component: server}
