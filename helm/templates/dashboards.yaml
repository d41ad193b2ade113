{{- if .Values.dashboards.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "crosswire.name" . }}-dashboards
  labels:
    {{- include "crosswire.labels" . | nindent 4 }}
    {{- with .Values.dashboards.labels }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- with .Values.dashboards.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- range $path, $_ := .Files.Glob "generated/dashboards/*.json" }}
  crosswire-{{ base $path }}: {{ $.Files.Get $path | toJson }}
  {{- end }}
{{- end }}
