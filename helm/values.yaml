# Without kafka.brokers, one pod runs everything on a volume. With them, each service is a workload of its own.

image:
  # Build it from deploy/Dockerfile, and push it where your cluster can pull it.
  repository: crosswire
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Where people reach the page, for links and the Host check. The default is the ingress's host, or else
# http://localhost:8470, which suits kubectl port-forward.
publicUrl: ""

# The Secret that holds the token of the page and the API, of at least 16 characters. You create it.
token:
  name: crosswire
  key: token
# A Secret with a token that only reads, which the ServiceMonitor hands to Prometheus. Without a name, the chart
# makes one for the ServiceMonitor. Name your own if you apply `helm template`, which would make a new one each time.
readToken:
  name: ""
  key: read-token

# crosswire.yaml, less what the chart sets. Write a secret as { env: NAME }, and give NAME under `env`.
# Give each schedule of `briefings` a `timeZone`, as a pod's own is UTC.
config:
  languages: [en]

# Texts by file name, such as a feed list. They appear beside the configuration, in /etc/crosswire.
files: {}

# For every container, in Kubernetes' own form.
env: []
envFrom: []
volumes: []
volumeMounts: []

embedded:
  # The store's folder on the volume. Change it to go over to a backup that you have restored beside it.
  folder: store
  persistence:
    # A claim of your own. Otherwise the chart makes one, which outlives the release.
    existingClaim: ""
    size: 20Gi
    storageClass: ""
  # Threads that encode. Keep it within the CPU limit, if you set one.
  threads: 2
  resources:
    requests: { cpu: "1", memory: 1536Mi }
    limits: { memory: 4Gi }

kafka:
  # Each as HOST:PORT.
  brokers: []
  prefix: crosswire.
  # The most copies of ingest, embed or summarizer that can work at once. It cannot change later.
  partitions: 4
  tls:
    enabled: false
    # A Secret of PEM files, and their keys in it. Without `ca`, the usual authorities are trusted.
    secret: ""
    ca: ""
    cert: ""
    key: ""
  sasl:
    # plain, scram-sha-256, scram-sha-512 or oauthbearer; empty for no login.
    mechanism: ""
    # For oauthbearer, whose client's id and secret are the username and password.
    tokenUrl: ""
    scope: ""
    extensions: {}
    username: ""
    password:
      name: ""
      key: password

# On Kafka. Cluster and alerter are one task each, so they take no more replicas. `standby` adds an idle pod,
# which takes over within kafka.sessionTimeout when a node fails.
services:
  ingest:
    replicas: 1
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 1Gi }
  embed:
    replicas: 1
    threads: 2
    resources:
      requests: { cpu: 500m, memory: 768Mi }
      limits: { memory: 2Gi }
  cluster:
    replicas: 1
    standby: false
    resources:
      requests: { cpu: 250m, memory: 512Mi }
      limits: { memory: 2Gi }
  summarizer:
    replicas: 1
    threads: 2
    resources:
      requests: { cpu: 500m, memory: 768Mi }
      # This and the next two leave room for `config.translator.memory`.
      limits: { memory: 3Gi }
  alerter:
    replicas: 1
    standby: false
    threads: 1
    resources:
      requests: { cpu: 50m, memory: 256Mi }
      limits: { memory: 2560Mi }
  api:
    replicas: 1
    threads: 1
    resources:
      requests: { cpu: 100m, memory: 512Mi }
      limits: { memory: 2560Mi }

# The model is a download of 480 MB. Embedded, it stays on the store's volume. On Kafka each new pod that needs it
# downloads it, unless the pods share a volume, which must be ReadWriteMany if they are on several nodes.
modelCache:
  existingClaim: ""
  create: false
  size: 2Gi
  storageClass: ""
  accessMode: ReadWriteMany

service:
  type: ClusterIP
  port: 8470
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret with the host's certificate. Required, as tokens and sessions pass through the ingress.
  tlsSecret: ""
  # Instead of that, where TLS ends before the ingress: then set publicUrl to the https address too.
  plainHttp: false
  annotations: {}

# The first two need the Prometheus Operator. Give each the labels that your Prometheus selects.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
# A ConfigMap for Grafana's sidecar.
dashboards:
  enabled: false
  labels: { grafana_dashboard: "1" }
  annotations: {}

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
