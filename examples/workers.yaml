# Replaces a worker whose Node has not been Ready for five minutes, in every cluster.
apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata:
  name: workers
spec:
  selector:
    matchExpressions:
      - { key: cluster.x-k8s.io/control-plane, operator: DoesNotExist }
  checks:
    unhealthyNodeConditions:
      - { type: Ready, status: "False", timeoutSeconds: 300 }
      - { type: Ready, status: Unknown, timeoutSeconds: 300 }
