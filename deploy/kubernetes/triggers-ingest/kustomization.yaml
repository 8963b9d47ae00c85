resources: [../service]
nameSuffix: -triggers-ingest
labels:
  - pairs: { app.kubernetes.io/component: triggers-ingest }
    includeSelectors: true
patches:
  - path: deployment.yaml
