# Single sign-on, public embeds, an ingress, plugins and a closed network.
image:
  repository: registry.example.edu/stepgrad
  pullSecrets: [registry]
publicUrl: https://stepgrad.example.edu
access: public
secrets:
  existing: stepgrad-secrets
oidc:
  issuer: https://login.example.edu/realms/university
ingress:
  enabled: true
  className: nginx
  tlsSecret: stepgrad-tls
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 50m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "900"
trustedProxies: [10.244.0.0/16]
networkPolicy:
  gatewayFrom:
    - namespaceSelector:
        matchExpressions:
          - {key: kubernetes.io/metadata.name, operator: In, values: [ingress-nginx, monitoring]}
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  gatewayEgress:
    - ports: [{port: 443}, {port: 5432}]
plugins:
  persistentVolumeClaim: {claimName: stepgrad-plugins, readOnly: true}
gateway:
  env:
    STEPGRAD_OIDC_COURSES_CLAIM: groups
    STEPGRAD_QUOTA_KEY_PER_MINUTE: 1000000
render:
  replicas: 1
  autoscaling: {enabled: false}
