apiVersion: v1
kind: Service
metadata:
  name: {{ include "fleetmedic.name" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "fleetmedic.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
