{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "fleetmedic.name" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
    {{- range $label, $value := .Values.podMonitor.labels }}
    {{ $label }}: {{ $value | quote }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "fleetmedic.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      {{- if .Values.tls.secretName }}
      scheme: https
      tlsConfig: {{ toJson .Values.podMonitor.tlsConfig }}
      {{- end }}
{{- end }}
