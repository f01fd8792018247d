apiVersion: v2
name: fleetmedic
description: Machine health checks and safe remediation across a fleet of Kubernetes clusters
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
