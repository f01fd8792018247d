apiVersion: fleetmedic/v1
kind: RemediationBudget
metadata: { name: fleet }
spec: { limit: 2%, minimum: 5, windowSeconds: 600 }
