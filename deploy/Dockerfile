# From the root of the checkout: docker build --file deploy/Dockerfile --tag meldhall .

# The full image has the C compiler that the engine is compiled with.
FROM python:3.11-bookworm AS build
ENV MELDHALL_REQUIRE_COMPILED=1
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY deploy/build_hook.py deploy/compiling.py deploy/
COPY migrations migrations
COPY engine engine
COPY service service
COPY api api
RUN python3 -m venv /opt/meldhall \
    && /opt/meldhall/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home --home-dir /var/lib/meldhall meldhall
COPY --from=build /opt/meldhall /opt/meldhall
ENV PATH=/opt/meldhall/bin:$PATH \
    MELDHALL_HOST=0.0.0.0 \
    MELDHALL_PORT=8000 \
    MELDHALL_DATA=/var/lib/meldhall \
    MELDHALL_LOG=json
# A number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /var/lib/meldhall
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python3", "-c", \
    "import os, httpx; httpx.get(f'http://127.0.0.1:{os.environ[\"MELDHALL_PORT\"]}/ready', trust_env=False).raise_for_status()"]
ENTRYPOINT ["meldhall"]
CMD ["serve"]
