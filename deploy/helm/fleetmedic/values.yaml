image:
  # Build the Dockerfile and push it where your cluster can pull it.
  repository: fleetmedic
  # Empty: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret of yours with DATABASE_URL, REDIS_URL, FLEETMEDIC_ENCRYPTION_KEY and FLEETMEDIC_ADMIN_TOKEN.
# Any other key in it becomes a setting too.
secretName: fleetmedic

# Settings that are no secret, such as FLEETMEDIC_LOG_LEVEL: debug. A list or a map is passed as JSON.
settings: {}

tls:
  # A Secret of type kubernetes.io/tls. With it, the Pods speak only HTTPS.
  secretName: ""

# Secrets that Receiver manifests may name, each with the key url, and perhaps authorization and signingSecret.
receiverSecrets: []

api:
  replicas: 2
  maxUnavailable: 1
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }

worker:
  replicas: 2
  maxUnavailable: 1
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }

service:
  type: ClusterIP
  port: 4000
  annotations: {}

serviceAccount:
  annotations: {}

# What Fleetmedic may do in the cluster that it runs in, if you register that with in-cluster credentials.
rbac:
  # none, observe or enforce. With none, no token is mounted either.
  access: none
  # Grants it in this namespace only.
  namespace: ""
  # With enforce: lets policies be written into the cluster as MachineHealthChecks and class defaults.
  nativeDelivery: false
  # With enforce: lets guard pause the clusters' own checks. Install the watchdog apart, so that it outlasts this release.
  guard: false
  # Such as those for your remediation templates.
  extraRules: []

# Needs the Prometheus Operator.
podMonitor:
  enabled: false
  labels: {}
  tlsConfig: {}

podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
extraVolumes: []
extraVolumeMounts: []
