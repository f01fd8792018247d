{{- $name := include "fleetmedic.name" . }}
{{- $rbac := .Values.rbac }}
{{- if not (has $rbac.access (list "none" "observe" "enforce")) }}
{{- fail "rbac.access must be none, observe or enforce" }}
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
{{- if ne $rbac.access "none" }}
{{- $kind := ternary "ClusterRole" "Role" (empty $rbac.namespace) }}
{{- /* Two releases in different namespaces must not share a role. */}}
{{- $role := printf "%s:%s" .Release.Namespace $name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $role | quote }}
  {{- with $rbac.namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
rules:
  - { apiGroups: [cluster.x-k8s.io], resources: [machines, clusters], verbs: [get, list, watch] }
  - { apiGroups: [cluster.x-k8s.io], resources: [machinehealthchecks, clusterclasses], verbs: [list, watch] }
  # For the workload clusters' kubeconfigs.
  - { apiGroups: [""], resources: [secrets], verbs: [get] }
  {{- if eq $rbac.access "enforce" }}
  - { apiGroups: [cluster.x-k8s.io], resources: [machines, machines/status], verbs: [patch] }
  - { apiGroups: [""], resources: [events], verbs: [create] }
  {{- if $rbac.guard }}
  - { apiGroups: [cluster.x-k8s.io], resources: [machinehealthchecks], verbs: [get, patch] }
  {{- end }}
  {{- if $rbac.nativeDelivery }}
  - { apiGroups: [cluster.x-k8s.io], resources: [machinehealthchecks], verbs: [get, create, patch, delete] }
  - { apiGroups: [cluster.x-k8s.io], resources: [clusters, clusterclasses], verbs: [get, patch] }
  {{- end }}
  {{- end }}
  {{- range $rbac.extraRules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $role | quote }}
  {{- with $rbac.namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $role | quote }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace }} }
{{- if and $rbac.guard (eq $rbac.access "enforce") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ printf "%s:leases" $role | quote }}
  namespace: kube-public
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
rules:
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, patch, delete] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ printf "%s:leases" $role | quote }}
  namespace: kube-public
  labels:
    {{- include "fleetmedic.labels" . | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ printf "%s:leases" $role | quote }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace }} }
{{- end }}
{{- end }}
