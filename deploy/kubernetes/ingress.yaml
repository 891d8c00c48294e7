# The controller must let a reply take over 60 seconds, take bodies of 10 MB, not buffer streams, and
# not log paths, since a sign-in link's secret is in its path. The annotations say so to ingress-nginx.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meldhall
  annotations:
    nginx.ingress.kubernetes.io/enable-access-log: "false"
    nginx.ingress.kubernetes.io/proxy-body-size: 11m
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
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
