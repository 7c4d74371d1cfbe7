FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY alembic alembic
COPY app app
COPY rules rules
COPY static static
COPY templates templates
RUN python -m venv /opt/madang \
 && /opt/madang/bin/pip install --no-cache-dir -c constraints.txt ".[postgresql]" \
 && /opt/madang/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim
COPY --from=build /opt/madang /opt/madang
RUN useradd --uid 10001 --no-create-home madang && install -d -o madang -m 700 /data
ENV PATH=/opt/madang/bin:$PATH MADANG_HOST=0.0.0.0 MADANG_PORT=8000 MADANG_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD python -c "import http.client, os; \
line = http.client.HTTPConnection('127.0.0.1', int(os.environ['MADANG_PORT'])); \
line.request('GET', '/healthz'); \
raise SystemExit(line.getresponse().status != 200)"
CMD ["madang", "serve"]
