{{- $name := include "crosswire.name" . }}
{{- $onKafka := not (empty .Values.kafka.brokers) }}
{{- $workloads := $onKafka | ternary .Values.services (dict "monitor" (merge (dict "replicas" 1) .Values.embedded)) }}
{{- $modelClaim := .Values.modelCache.existingClaim | default (.Values.modelCache.create | ternary (printf "%s-model" $name) "") }}
{{- $readToken := include "crosswire.readToken" . }}
{{- /* The Secret is made here, so that a pod can be replaced when the token in it is new. */}}
{{- $madeToken := "" }}
{{- if and $readToken (not (.Values.readToken).name) }}
{{- $secret := fromJson $readToken }}
{{- $madeToken = lookup "v1" "Secret" .Release.Namespace $secret.name | dig "data" $secret.key (randAlphaNum 48 | b64enc) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secret.name }}
  labels: {{- include "crosswire.labels" . | nindent 4 }}
data: {{ dict $secret.key $madeToken | toJson }}
{{- end }}
{{- range $component, $workload := $workloads }}
{{- $serves := eq $component (include "crosswire.server" $) }}
{{- $sharesModel := and $modelClaim (not (has $component (list "ingest" "cluster"))) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-{{ $component }}
  labels:
    {{- include "crosswire.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $component }}
spec:
  replicas: {{ mul $workload.replicas (empty $workload.standby | ternary 1 2) }}
  # A first start waits for the model.
  progressDeadlineSeconds: 1800
  {{- if not $onKafka }}
  # The store has one owner at a time. A second pod on it is refused, and exits.
  strategy: { type: Recreate }
  {{- end }}
  selector:
    matchLabels:
      {{- include "crosswire.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
  template:
    metadata:
      labels:
        {{- include "crosswire.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $component }}
        {{- with $.Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations:
        checksum/settings: {{ include (print $.Template.BasePath "/configmap.yaml") $ | sha256sum }}
        {{- if and $serves $madeToken }}
        checksum/read-token: {{ sha256sum $madeToken }}
        {{- end }}
        {{- with $.Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set CROSSWIRE_PORT=tcp://... for a Service named crosswire.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext: {{- toYaml $.Values.podSecurityContext | nindent 8 }}
      {{- range $field, $value := pick $.Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
      {{- with $value }}
      {{ $field }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- if $onKafka }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "crosswire.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $component }}
      {{- end }}
      containers:
        - name: crosswire
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [run{{ if $onKafka }}, --only, {{ $component }}{{ end }}]
          env:
            - { name: CROSSWIRE_CONFIG, value: /etc/crosswire/crosswire.yaml }
            - { name: CROSSWIRE_DATA, value: /data/{{ $workload.folder | default "store" }} }
            - { name: XDG_CACHE_HOME, value: /data/cache }
            {{- with $workload.threads }}
            - { name: CROSSWIRE_ENCODER_THREADS, value: {{ quote . }} }
            {{- end }}
            {{- if $serves }}
            - name: CROSSWIRE_TOKEN
              valueFrom: { secretKeyRef: {{ toJson $.Values.token }} }
            {{- with $readToken }}
            - name: CROSSWIRE_READ_TOKEN
              valueFrom: { secretKeyRef: {{ . }} }
            {{- end }}
            {{- end }}
            {{- if $.Values.kafka.sasl.mechanism }}
            - name: KAFKA_PASSWORD
              valueFrom: { secretKeyRef: {{ toJson $.Values.kafka.sasl.password }} }
            {{- end }}
            {{- with $.Values.env }}{{ toYaml . | nindent 12 }}{{ end }}
          {{- with $.Values.envFrom }}
          envFrom: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - { name: http, containerPort: 8470 }
          # /healthz answers while the model is downloaded and state is restored. Only /readyz waits for those.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 10
            timeoutSeconds: 10
          resources: {{- toYaml $workload.resources | nindent 12 }}
          securityContext: {{- toYaml $.Values.securityContext | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - { name: settings, mountPath: /etc/crosswire, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: data, mountPath: /data }
            {{- if $sharesModel }}
            - { name: model, mountPath: /data/cache }
            {{- end }}
            {{- if $.Values.kafka.tls.secret }}
            - { name: kafka-tls, mountPath: /etc/kafka-tls, readOnly: true }
            {{- end }}
            {{- with $.Values.volumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - { name: settings, configMap: { name: {{ $name }} } }
        - { name: tmp, emptyDir: {} }
        - name: data
          {{- if $onKafka }}
          emptyDir: {}
          {{- else }}
          persistentVolumeClaim: { claimName: {{ $workload.persistence.existingClaim | default (printf "%s-data" $name) | quote }} }
          {{- end }}
        {{- if $sharesModel }}
        - { name: model, persistentVolumeClaim: { claimName: {{ quote $modelClaim }} } }
        {{- end }}
        {{- with $.Values.kafka.tls.secret }}
        - { name: kafka-tls, secret: { secretName: {{ quote . }} } }
        {{- end }}
        {{- with $.Values.volumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
