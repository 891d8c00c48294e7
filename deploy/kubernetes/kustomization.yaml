# Bring your own PostgreSQL, Redis and ingress controller. docs/deploy.md has the steps.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [migration.yaml, server.yaml, ingress.yaml]
images:
  - name: meldhall
    newName: registry.example/meldhall
    newTag: 0.4.0
configMapGenerator:
  - name: meldhall
    literals:
      - MELDHALL_PUBLIC_URL=https://pinochle.example
      # The network that the ingress controller's requests come from.
      - MELDHALL_TRUSTED_PROXIES=10.244.0.0/16
      - MELDHALL_OPEN_SIGNUP=false
