apiVersion: apps/v1
kind: Deployment
metadata:
  name: keely
spec:
  template:
    spec:
      containers:
        - name: keely
          command: [node, dist/health-data.js]
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: { name: keely-secrets, key: HEALTH_DATA_DATABASE_PASSWORD }
            - name: DATABASE_URL
              value: postgres://keely_health_data:$(DATABASE_PASSWORD)@$(DATABASE_ADDRESS)
