{{- range $component := list "gateway" "engine" "render" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "stepgrad.metadata" (list $ $component) | nindent 2 }}
spec:
  selector:
    {{- include "stepgrad.selector" (list $ $component) | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
