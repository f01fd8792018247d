# A cluster is only watched until someone gives it the label repairs=on, so a new one is never repaired by surprise.
apiVersion: fleetmedic/v1
kind: ClusterMode
metadata: { name: default }
spec: { mode: Observe }
---
apiVersion: fleetmedic/v1
kind: ClusterMode
metadata: { name: repairs-on }
spec:
  mode: Enforce
  priority: 10
  clusterSelector: { matchLabels: { repairs: "on" } }
