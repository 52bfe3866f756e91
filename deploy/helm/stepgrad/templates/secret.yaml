{{- if not .Values.secrets.existing }}
{{- $name := include "stepgrad.secret" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
data:
  database-url: {{ required "Set secrets.databaseUrl or secrets.existing. Replicas share a PostgreSQL database." .Values.secrets.databaseUrl | b64enc | quote }}
  {{- range $key, $given := dict "service-token" .Values.secrets.serviceToken "metrics-token" .Values.secrets.metricsToken }}
  {{ $key }}: {{ b64enc $given | default (get $kept $key) | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
  {{- with .Values.secrets.oidcClientSecret }}
  oidc-client-secret: {{ b64enc . | quote }}
  {{- end }}
{{- end }}
