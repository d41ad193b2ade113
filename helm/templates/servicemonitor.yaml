{{- if .Values.serviceMonitor.enabled }}
# Every pod, ready or not.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "crosswire.name" . }}-metrics
  labels:
    {{- include "crosswire.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "crosswire.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 8470, targetPort: http }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "crosswire.name" . }}
  labels:
    {{- include "crosswire.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "crosswire.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: http
      path: /metrics
      # The series with headlines are only for those who may read the API.
      authorization: { credentials: {{ include "crosswire.readToken" . }} }
      interval: {{ .Values.serviceMonitor.interval }}
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ include "crosswire.job" . }} }
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
{{- end }}
