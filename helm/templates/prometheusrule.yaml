{{- if .Values.prometheusRule.enabled }}
{{- $selector := printf `job=\"%s\"` (include "crosswire.job" .) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "crosswire.name" . }}
  labels:
    {{- include "crosswire.labels" . | nindent 4 }}
    {{- with .Values.prometheusRule.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- .Files.Get "generated/rules.json" | replace `job=\"crosswire\"` $selector | fromJson | toYaml | nindent 2 }}
{{- end }}
