apiVersion: v1
kind: Service
metadata:
  name: keely
spec:
  ports:
    - { name: http, port: 8080, targetPort: http }
