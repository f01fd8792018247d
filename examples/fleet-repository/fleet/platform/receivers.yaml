# The Slack URL is in the file oncall-slack/url, in the server's FLEETMEDIC_RECEIVER_SECRETS_DIR.
apiVersion: fleetmedic/v1
kind: Receiver
metadata: { name: oncall }
spec:
  kind: Slack
  secretRef: { name: oncall-slack }
  filter: { severities: [CRITICAL] }
