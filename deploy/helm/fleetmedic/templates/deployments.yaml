{{- $name := include "fleetmedic.name" . }}
{{- $scheme := ternary "HTTP" "HTTPS" (empty .Values.tls.secretName) }}
{{- range $role := list "api" "worker" }}
{{- $own := index $.Values $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-{{ $role }}
  namespace: {{ $.Release.Namespace }}
  labels:
    {{- include "fleetmedic.labels" $ | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  selector:
    matchLabels:
      {{- include "fleetmedic.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "fleetmedic.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      annotations: {{ toJson $.Values.podAnnotations }}
    spec:
      serviceAccountName: {{ $name }}
      automountServiceAccountToken: {{ ne $.Values.rbac.access "none" }}
      # A Service named fleetmedic would otherwise set FLEETMEDIC_PORT to a URL.
      enableServiceLinks: false
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      priorityClassName: {{ $.Values.priorityClassName | quote }}
      nodeSelector: {{ toJson $.Values.nodeSelector }}
      tolerations: {{ toJson $.Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "fleetmedic.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: fleetmedic
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [serve, --role, {{ $role }}]
          ports:
            - { name: http, containerPort: 4000 }
          envFrom:
            - secretRef: { name: {{ $.Values.secretName | quote }} }
          env:
            # Named one by one, so that a Pod does not start without them.
            {{- range list "DATABASE_URL" "REDIS_URL" "FLEETMEDIC_ENCRYPTION_KEY" "FLEETMEDIC_ADMIN_TOKEN" }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ $.Values.secretName | quote }}, key: {{ . }} }
            {{- end }}
            {{- if not (hasKey $.Values.settings "FLEETMEDIC_HOST") }}
            - { name: FLEETMEDIC_HOST, value: "*" }
            {{- end }}
            - { name: FLEETMEDIC_PORT, value: "4000" }
            {{- if $.Values.tls.secretName }}
            - { name: FLEETMEDIC_TLS_CERT_FILE, value: /etc/fleetmedic/tls/tls.crt }
            - { name: FLEETMEDIC_TLS_KEY_FILE, value: /etc/fleetmedic/tls/tls.key }
            {{- end }}
            {{- if $.Values.receiverSecrets }}
            - { name: FLEETMEDIC_RECEIVER_SECRETS_DIR, value: /etc/fleetmedic/receivers }
            {{- end }}
            {{- range $setting, $value := $.Values.settings }}
            - name: {{ $setting | quote }}
              value: {{ include "fleetmedic.settingText" $value }}
            {{- end }}
          # Migrations run before the port opens.
          startupProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
            timeoutSeconds: 5
            failureThreshold: 6
          # An API Pod stays in the Service while Postgres is read-only or full, so that the console can say so.
          readinessProbe:
            httpGet: { path: {{ eq $role "api" | ternary "/readyz/reads" "/readyz" }}, port: http, scheme: {{ $scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $own.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $.Values.tls.secretName }}
            - { name: tls, mountPath: /etc/fleetmedic/tls, readOnly: true }
            {{- end }}
            {{- if eq $role "api" }}
            {{- range $index, $secret := $.Values.receiverSecrets }}
            - { name: receiver-{{ $index }}, mountPath: {{ print "/etc/fleetmedic/receivers/" $secret | quote }}, readOnly: true }
            {{- end }}
            {{- end }}
            {{- range $.Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- if $.Values.tls.secretName }}
        - { name: tls, secret: { secretName: {{ $.Values.tls.secretName | quote }} } }
        {{- end }}
        {{- if eq $role "api" }}
        {{- range $index, $secret := $.Values.receiverSecrets }}
        - { name: receiver-{{ $index }}, secret: { secretName: {{ $secret | quote }} } }
        {{- end }}
        {{- end }}
        {{- range $.Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}-{{ $role }}
  namespace: {{ $.Release.Namespace }}
  labels:
    {{- include "fleetmedic.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ $own.maxUnavailable }}
  # Trouble with Postgres or Redis makes every Pod unready, which must not block the drain of a Node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "fleetmedic.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
