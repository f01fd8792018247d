apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata:
  name: shop
  labels: { owner: shop }
spec:
  extends: base
  clusterSelector: { matchLabels: { team: shop } }
  checks:
    unhealthyNodeConditions:
      - { type: DiskPressure, status: "True", timeoutSeconds: 600 }
