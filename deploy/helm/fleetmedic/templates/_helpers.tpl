{{- define "fleetmedic.name" -}}
{{- ternary .Release.Name (printf "%s-fleetmedic" .Release.Name) (contains "fleetmedic" .Release.Name) | trunc 56 | trimSuffix "-" -}}
{{- end -}}

{{- define "fleetmedic.selector" -}}
app.kubernetes.io/name: fleetmedic
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "fleetmedic.labels" -}}
{{ include "fleetmedic.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* Helm reads numbers as floats, and would print a large one with an exponent. JSON does not. */}}
{{- define "fleetmedic.settingText" -}}
{{- if kindIs "string" . }}{{ . | quote }}{{ else }}{{ toJson . | quote }}{{ end -}}
{{- end -}}
