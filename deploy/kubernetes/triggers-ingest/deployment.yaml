apiVersion: apps/v1
kind: Deployment
metadata:
  name: keely
spec:
  template:
    spec:
      containers:
        - name: keely
          command: [node, dist/triggers-ingest.js]
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: { name: keely-secrets, key: TRIGGERS_INGEST_DATABASE_PASSWORD }
            - name: DATABASE_URL
              value: postgres://keely_triggers_ingest:$(DATABASE_PASSWORD)@$(DATABASE_ADDRESS)
