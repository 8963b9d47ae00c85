apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: keely
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: keely }
  minReplicas: 2
  # Each replica may hold DATABASE_POOL_SIZE connections: raise PostgreSQL's limit with this one.
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: keely
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: keely }
