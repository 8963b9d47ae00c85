apiVersion: apps/v1
kind: Deployment
metadata:
  name: keely
spec:
  template:
    spec:
      containers:
        - name: keely
          command: [node, dist/journal.js]
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: { name: keely-secrets, key: JOURNAL_DATABASE_PASSWORD }
            - name: DATABASE_URL
              value: postgres://keely_journal:$(DATABASE_PASSWORD)@$(DATABASE_ADDRESS)
