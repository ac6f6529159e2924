# See docs/running/container.md.
FROM python:3.11-slim-bookworm

RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home toonsite \
    && install --directory --owner toonsite --group toonsite --mode 700 /data

WORKDIR /app
COPY . .
# The code stays root's, so the site cannot change it. A checkout's own modes may keep other users out.
RUN chmod -R a+rX,go-w . && PIP_NO_CACHE_DIR=1 scripts/set-up requirements.txt

ENV PATH=/app/.venv/bin:$PATH TOONSITE_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
# The first start compiles the drawing engine. The check goes past any HTTP proxy in the environment.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["/app/scripts/start", "--host", "0.0.0.0"]
