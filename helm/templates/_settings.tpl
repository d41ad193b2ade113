{{/* crosswire.yaml: the operator's settings, and the chart's. */}}
{{- define "crosswire.settings" -}}
{{- $own := dict "host" "0.0.0.0" "port" 8470 "publicUrl" (include "crosswire.publicUrl" .) -}}
{{- with .Values.kafka -}}
  {{- if .brokers -}}
    {{- $kafka := dict "partitions" .partitions -}}
    {{- if .tls.enabled -}}
      {{- $files := dict -}}
      {{- range $setting, $key := pick .tls "ca" "cert" "key" -}}
        {{- if $key }}{{ $_ := set $files $setting (printf "/etc/kafka-tls/%s" $key) }}{{ end -}}
      {{- end -}}
      {{- $_ := set $kafka "tls" ($files | default true) -}}
    {{- end -}}
    {{- if .sasl.mechanism -}}
      {{- $_ := set $kafka "sasl" (set (pick .sasl "mechanism" "username") "password" (dict "env" "KAFKA_PASSWORD")) -}}
      {{- range $setting, $value := pick .sasl "tokenUrl" "scope" "extensions" -}}
        {{- if $value }}{{ $_ := set $kafka.sasl $setting $value }}{{ end -}}
      {{- end -}}
    {{- end -}}
    {{- $own = merge $own (dict "brokers" .brokers "prefix" .prefix "kafka" $kafka) -}}
  {{- end -}}
{{- end -}}
{{- $config := deepCopy .Values.config -}}
{{- /* Helm reads YAML 1.1, in which the key `on` is the boolean true. */ -}}
{{- range $rule := $config.alerts -}}
  {{- if hasKey $rule "true" }}{{ $_ := unset (set $rule "on" (get $rule "true")) "true" }}{{ end -}}
{{- end -}}
{{- mergeOverwrite $config $own | toYaml -}}
{{- end -}}

{{/* What the schema cannot tell: values that contradict each other. */}}
{{- define "crosswire.check" -}}
{{- with .Values.kafka -}}
  {{- if and (not .brokers) (or .tls.enabled .sasl.mechanism) -}}
    {{- fail "kafka.tls and kafka.sasl need kafka.brokers" -}}
  {{- end -}}
  {{- if and (or .tls.secret .tls.ca .tls.cert .tls.key) (not (and .tls.enabled .tls.secret (or .tls.ca .tls.cert))) -}}
    {{- fail "TLS files need kafka.tls.enabled, kafka.tls.secret, and their keys in it as kafka.tls.ca or .cert" -}}
  {{- end -}}
  {{- if ne (empty .tls.cert) (empty .tls.key) -}}
    {{- fail "a client certificate needs both kafka.tls.cert and kafka.tls.key" -}}
  {{- end -}}
  {{- if and (or .sasl.mechanism .sasl.username .sasl.password.name) (not (and .sasl.mechanism .sasl.username .sasl.password.name)) -}}
    {{- fail "a login needs kafka.sasl.mechanism, kafka.sasl.username and kafka.sasl.password.name" -}}
  {{- end -}}
  {{- if ne (eq .sasl.mechanism "oauthbearer") (not (empty .sasl.tokenUrl)) -}}
    {{- fail "the mechanism oauthbearer and kafka.sasl.tokenUrl need each other" -}}
  {{- end -}}
{{- end -}}
{{- range $name, $service := .Values.services -}}
  {{- if and (not $.Values.kafka.brokers) (or (gt (int $service.replicas) 1) $service.standby) -}}
    {{- fail (printf "services.%s: further copies need kafka.brokers; without them one pod runs everything" $name) -}}
  {{- end -}}
  {{- if and (ne $name "api") (gt (int $service.replicas) (int $.Values.kafka.partitions)) -}}
    {{- fail (printf "services.%s.replicas is above kafka.partitions, so some copies would have no work" $name) -}}
  {{- end -}}
{{- end -}}
{{- if and .Values.ingress.enabled (not .Values.ingress.host) -}}
  {{- fail "an ingress needs ingress.host" -}}
{{- end -}}
{{- if and .Values.ingress.enabled (eq (empty .Values.ingress.tlsSecret) (empty .Values.ingress.plainHttp)) -}}
  {{- fail "an ingress needs either ingress.tlsSecret or, where TLS ends before it, ingress.plainHttp=true" -}}
{{- end -}}
{{- if hasKey .Values.files "crosswire.yaml" -}}
  {{- fail "files cannot hold crosswire.yaml; give its settings under config" -}}
{{- end -}}
{{- end -}}
