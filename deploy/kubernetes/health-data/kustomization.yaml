resources: [../service]
nameSuffix: -health-data
labels:
  - pairs: { app.kubernetes.io/component: health-data }
    includeSelectors: true
patches:
  - path: deployment.yaml
