apiVersion: apps/v1
kind: Deployment
metadata:
  name: keely
spec:
  template:
    spec:
      containers:
        - name: keely
          command: [node, dist/gateway.js]
          env:
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: { name: keely-secrets, key: GATEWAY_DATABASE_PASSWORD }
            - name: DATABASE_URL
              value: postgres://keely_gateway:$(DATABASE_PASSWORD)@$(DATABASE_ADDRESS)
