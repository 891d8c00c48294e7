# The controller must let a reply take over 60 seconds, take bodies of 10 MB, and not buffer streams.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meldhall
spec:
  tls:
    - {hosts: [pinochle.example], secretName: meldhall-tls}
  rules:
    - host: pinochle.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: meldhall, port: {name: http}}
