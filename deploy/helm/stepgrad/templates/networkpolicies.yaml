{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "stepgrad.metadata" (list . "gateway") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "stepgrad.selector" (list . "gateway") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: {{ toJson .Values.networkPolicy.gatewayFrom }}
      ports: [{port: 8080}]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        {{- range $component := list "engine" "render" }}
        - podSelector:
            matchLabels:
              {{- include "stepgrad.selector" (list $ $component) | nindent 14 }}
        {{- end }}
      ports: [{port: 8080}]
    {{- with .Values.networkPolicy.gatewayEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- range $component := list "engine" "render" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "stepgrad.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "stepgrad.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              {{- include "stepgrad.selector" (list $ "gateway") | nindent 14 }}
        {{- with $.Values.networkPolicy.scrapers }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      ports: [{port: 8080}]
  egress: {{ toJson $.Values.networkPolicy.serviceEgress }}
{{- end }}
{{- end }}
