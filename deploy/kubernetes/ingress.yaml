apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: keely
spec:
  tls:
    - { hosts: [keely.example.com], secretName: keely-tls }
  rules:
    - host: keely.example.com
      http:
        paths:
          # The gateway would pass deliveries on, but they need not cost it anything.
          - path: /hooks
            pathType: Prefix
            backend:
              service: { name: keely-triggers-ingest, port: { name: http } }
          - path: /
            pathType: Prefix
            backend:
              service: { name: keely-gateway, port: { name: http } }
