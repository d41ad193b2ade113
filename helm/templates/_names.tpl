{{/* Short enough for the longest suffix, "-summarizer". */}}
{{- define "crosswire.name" -}}
{{- ternary .Release.Name (printf "%s-crosswire" .Release.Name) (contains "crosswire" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "crosswire.selector" -}}
app.kubernetes.io/name: crosswire
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "crosswire.labels" -}}
{{ include "crosswire.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end -}}

{{/* What tells this installation from others in Prometheus. */}}
{{- define "crosswire.job" -}}
{{ .Release.Namespace }}/{{ include "crosswire.name" . }}
{{- end -}}

{{- define "crosswire.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
{{ empty .Values.ingress.tlsSecret | ternary "http" "https" }}://{{ .Values.ingress.host }}
{{- else -}}
http://localhost:8470
{{- end -}}
{{- end -}}

{{/* The component that serves the page. */}}
{{- define "crosswire.server" -}}
{{ empty .Values.kafka.brokers | ternary "monitor" "api" }}
{{- end -}}
