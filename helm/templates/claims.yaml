{{- $claims := dict }}
{{- if not (or .Values.kafka.brokers .Values.embedded.persistence.existingClaim) }}
{{- $_ := set $claims "data" .Values.embedded.persistence }}
{{- end }}
{{- if and .Values.modelCache.create (not .Values.modelCache.existingClaim) }}
{{- $_ := set $claims "model" .Values.modelCache }}
{{- end }}
{{- range $purpose, $claim := $claims }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "crosswire.name" $ }}-{{ $purpose }}
  labels: {{- include "crosswire.labels" $ | nindent 4 }}
  {{- if eq $purpose "data" }}
  annotations: { helm.sh/resource-policy: keep }
  {{- end }}
spec:
  accessModes: [{{ $claim.accessMode | default "ReadWriteOnce" }}]
  {{- with $claim.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ $claim.size }} }
{{- end }}
