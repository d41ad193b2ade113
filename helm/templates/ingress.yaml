{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "crosswire.name" $ }}
  labels: {{- include "crosswire.labels" $ | nindent 4 }}
  {{- /* A certificate alone leaves port 80 serving. No field closes it, so each kind of controller is told. */}}
  {{- $httpsOnly := dict
    "nginx.ingress.kubernetes.io/ssl-redirect" "true"
    "traefik.ingress.kubernetes.io/router.tls" "true"
    "kubernetes.io/ingress.allow-http" "false" }}
  {{- with merge (deepCopy .annotations) (empty .tlsSecret | ternary dict $httpsOnly) }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "crosswire.name" $ }}, port: { name: http } }
{{- end }}
{{- end }}
