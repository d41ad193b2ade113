apiVersion: v1
kind: Service
metadata:
  name: {{ include "crosswire.name" . }}
  labels: {{- include "crosswire.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "crosswire.selector" . | nindent 4 }}
    app.kubernetes.io/component: {{ include "crosswire.server" . }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
