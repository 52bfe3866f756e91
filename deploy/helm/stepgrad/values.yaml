image:
  # Required: where you pushed the image of deploy/Dockerfile.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: the address that browsers use, such as https://stepgrad.example.edu.
publicUrl: ""

# private: every call needs credentials. public: the stateless calls need none.
access: private

secrets:
  # A Secret of your own, in place of the values below. Its keys are service-token, database-url and, if you use them,
  # oidc-client-secret and metrics-token. Use one with tools that render the chart without a cluster.
  existing: ""
  # Required without an existing Secret: postgresql://USER:PASSWORD@HOST:5432/DATABASE
  databaseUrl: ""
  oidcClientSecret: ""
  # These two are made at installation if empty, and kept at upgrades.
  serviceToken: ""
  metricsToken: ""

oidc:
  # Single sign-on is off while this is empty. Its other settings go in gateway.env.
  issuer: ""
  clientId: stepgrad

ingress:
  enabled: false
  className: ""
  annotations: {}
  # The Secret with the certificate of publicUrl's host.
  tlsSecret: ""

# Addresses or CIDR ranges whose X-Forwarded-For is believed, for the quota of anonymous callers.
trustedProxies: []

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the gateway. Any, if empty.
  gatewayFrom: []
  # Peers beside the gateway that may reach the engine and render services, for their metrics.
  scrapers: []
  # Egress rules of the gateway beyond DNS and the two services. It needs the database, the sign-in provider and each LMS.
  gatewayEgress:
    - {}
  # Egress rules of the engine and render services, which need none unless they export traces.
  serviceEgress: []

# A volume of renderer plugins, such as {persistentVolumeClaim: {claimName: plugins}} or {configMap: {name: plugins}}.
plugins: {}

# Each service has a heap of 512 MB unless JAVA_OPTS in its env says otherwise. With autoscaling, replicas is the least number.
gateway:
  replicas: 2
  autoscaling: {enabled: true, maxReplicas: 4, cpuPercent: 70}
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: "2", memory: 1Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

engine:
  replicas: 2
  autoscaling: {enabled: true, maxReplicas: 8, cpuPercent: 70}
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: "2", memory: 1Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

render:
  replicas: 2
  autoscaling: {enabled: true, maxReplicas: 8, cpuPercent: 70}
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: "2", memory: 1Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
