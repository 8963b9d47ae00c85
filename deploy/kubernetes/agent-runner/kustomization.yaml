resources: [../service]
nameSuffix: -agent-runner
labels:
  - pairs: { app.kubernetes.io/component: agent-runner }
    includeSelectors: true
patches:
  - path: deployment.yaml
