{{/* Short enough for a suffix within a Service's 63 characters. */}}
{{- define "stepgrad.name" -}}
{{- ternary .Release.Name (printf "%s-stepgrad" .Release.Name) (contains "stepgrad" .Release.Name) | trunc 54 | trimSuffix "-" -}}
{{- end -}}

{{- define "stepgrad.secret" -}}
{{- .Values.secrets.existing | default (include "stepgrad.name" .) -}}
{{- end -}}

{{/* These two take a list of the root context and a component. */}}
{{- define "stepgrad.selector" -}}
app.kubernetes.io/name: stepgrad
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "stepgrad.metadata" -}}
name: {{ include "stepgrad.name" (first .) }}-{{ last . }}
labels:
  {{- include "stepgrad.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}
