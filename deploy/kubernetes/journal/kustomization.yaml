resources: [../service]
nameSuffix: -journal
labels:
  - pairs: { app.kubernetes.io/component: journal }
    includeSelectors: true
patches:
  - path: deployment.yaml
