apiVersion: apps/v1
kind: Deployment
metadata:
  name: keely
spec:
  template:
    spec:
      containers:
        - name: keely
          command: [node, dist/agent-runner.js]
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: { name: keely-secrets, key: AGENT_RUNNER_DATABASE_PASSWORD }
            - name: DATABASE_URL
              value: postgres://keely_agent_runner:$(DATABASE_PASSWORD)@$(DATABASE_ADDRESS)
