# What the five services have in common. Each one's folder adds its name, command and database role.
resources: [deployment.yaml, service.yaml, scaling.yaml]
