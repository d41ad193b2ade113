{{- include "crosswire.check" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "crosswire.name" . }}
  labels: {{- include "crosswire.labels" . | nindent 4 }}
data: {{- merge (dict "crosswire.yaml" (include "crosswire.settings" .)) .Values.files | toYaml | nindent 2 }}
