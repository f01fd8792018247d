# Every Machine of the fleet gets these rules, unless a team's policy builds on them.
apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata:
  name: base
  labels: { owner: platform }
spec:
  locks:
    rules: [Ready]
    brakes: [clusterOutage, zoneOutage]
  checks:
    nodeStartupTimeoutSeconds: 900
    unhealthyNodeConditions:
      - { type: Ready, status: "False", timeoutSeconds: 300 }
      - { type: Ready, status: Unknown, timeoutSeconds: 300 }
  remediation:
    maxInFlight: 20%
  # A change goes to one cluster, then to half, then to all. The teams' policies go with it.
  rollout:
    waves: [1, 50%, 100%]
    soakSeconds: ${SOAK_SECONDS:=600}
