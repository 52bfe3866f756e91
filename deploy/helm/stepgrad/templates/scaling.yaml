{{- range $component := list "gateway" "engine" "render" }}
{{- $own := index $.Values $component }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "stepgrad.metadata" (list $ $component) | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "stepgrad.selector" (list $ $component) | nindent 6 }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "stepgrad.metadata" (list $ $component) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "stepgrad.name" $ }}-{{ $component }}}
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ max $own.replicas $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
  behavior:
    # A new JVM's compiler is busy for a while, which is no reason for yet another.
    scaleUp: {stabilizationWindowSeconds: 60}
{{- end }}
{{- end }}
