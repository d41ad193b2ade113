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

{{/* The Secret and key of the token that only reads, as JSON. Nothing if there is no such Secret. */}}
{{- define "crosswire.readToken" -}}
{{- $given := .Values.readToken | default dict -}}
{{- if or $given.name .Values.serviceMonitor.enabled -}}
{{ dict "name" ($given.name | default (printf "%s-read-token" (include "crosswire.name" .))) "key" ($given.key | default "read-token") | toJson }}
{{- end -}}
{{- end -}}
