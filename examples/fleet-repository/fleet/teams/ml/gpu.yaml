apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata:
  name: ml
  labels: { owner: ml }
  annotations: { example.com/why: "GPU images take long to boot, and replacements are scarce." }
spec:
  extends: base
  clusterSelector: { matchLabels: { team: ml } }
  checks:
    nodeStartupTimeoutSeconds: 1800
  remediation:
    maxInFlight: 1
