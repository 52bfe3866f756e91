{{- $name := include "stepgrad.name" . }}
{{- $secret := include "stepgrad.secret" . }}
{{- range $component, $command := dict "gateway" "serve" "engine" "engine-service" "render" "render-service" }}
{{- $own := index $.Values $component }}
{{- $plugins := and (eq $component "render") $.Values.plugins }}
{{- $settings := dict }}
{{- if eq $component "gateway" }}
  {{- $settings = dict "STEPGRAD_ACCESS" $.Values.access "STEPGRAD_PUBLIC_URL" (required "Set publicUrl to the address that browsers use." $.Values.publicUrl) }}
  {{- $_ := set $settings "STEPGRAD_ENGINE_URL" (printf "http://%s-engine:8080" $name) }}
  {{- $_ = set $settings "STEPGRAD_RENDER_URL" (printf "http://%s-render:8080" $name) }}
  {{- if $.Values.oidc.issuer }}
    {{- $_ = merge $settings (dict "STEPGRAD_OIDC_ISSUER" $.Values.oidc.issuer "STEPGRAD_OIDC_CLIENT_ID" $.Values.oidc.clientId) }}
  {{- end }}
  {{- if $.Values.trustedProxies }}
    {{- $_ = merge $settings (dict "QUARKUS_HTTP_PROXY_PROXY_ADDRESS_FORWARDING" "true" "QUARKUS_HTTP_PROXY_TRUSTED_PROXIES" (join "," $.Values.trustedProxies)) }}
  {{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "stepgrad.metadata" (list $ $component) | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "stepgrad.selector" (list $ $component) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "stepgrad.selector" (list $ $component) | nindent 8 }}
      annotations:
        checksum/secrets: {{ toJson $.Values.secrets | sha256sum }}
        {{- with $own.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables that start with STEPGRAD_, as the settings do.
      enableServiceLinks: false
      imagePullSecrets: [{{ range $.Values.image.pullSecrets }}{name: {{ quote . }}},{{ end }}]
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "stepgrad.selector" (list $ $component) | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: {{ $component }}
          image: {{ required "Set image.repository to where you pushed the image." $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [{{ $command }}{{ if $plugins }}, --plugins, /plugins{{ end }}]
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: STEPGRAD_SERVICE_TOKEN
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: service-token}}
            {{- if eq $component "gateway" }}
            - name: STEPGRAD_DATABASE_URL
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: database-url}}
            - name: STEPGRAD_OIDC_CLIENT_SECRET
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: oidc-client-secret, optional: true}}
            - name: STEPGRAD_METRICS_TOKEN
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: metrics-token, optional: true}}
            {{- end }}
            {{- range $variable, $value := mergeOverwrite $settings $own.env }}
            - name: {{ $variable }}
              {{- /* Helm reads a number as a float, and would write a million as 1e+06. */}}
              value: {{ ternary (int64 $value) $value (kindIs "float64" $value) | quote }}
            {{- end }}
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 15
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            # Requests still arrive for a moment after a pod is told to stop.
            preStop:
              exec: {command: [sleep, "5"]}
          resources: {{ toJson $own.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $plugins }}
            - {name: plugins, mountPath: /plugins, readOnly: true}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 3Gi}
        {{- if $plugins }}
        - name: plugins
          {{- toYaml $plugins | nindent 10 }}
        {{- end }}
{{- end }}
