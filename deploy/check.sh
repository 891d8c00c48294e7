#!/usr/bin/env bash
# Runs each file here through its validator. docs/deploy.md says where to get them.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export DOMAIN=pinochle.example POSTGRES_PASSWORD=unused MELDHALL_ADMIN_TOKEN=unused

hadolint Dockerfile
${COMPOSE:-docker-compose} --file compose.yaml config --quiet
XDG_DATA_HOME=$scratch caddy validate --config Caddyfile

kustomize build kubernetes > "$scratch/manifests.yaml"
kubernetes-validate --strict "$scratch/manifests.yaml"

# The program has to exist. A misspelt setting is only a warning, so any output fails.
sed "s|/opt/meldhall|$PWD/../.venv|" meldhall.service > "$scratch/meldhall.service"
said=$(systemd-analyze verify "$scratch/meldhall.service" 2>&1) && [ -z "$said" ] || { echo "$said"; exit 1; }
echo "Every file in deploy/ is valid."
