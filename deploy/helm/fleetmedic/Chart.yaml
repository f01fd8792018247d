apiVersion: v2
name: fleetmedic
description: Machine health checks and safe remediation across a fleet of Kubernetes clusters
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
