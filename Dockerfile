# Any image with Python 3.11 or newer and its venv module will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/twistkeeper UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The dependencies first, so that a change to the code reuses this layer.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-default-groups --extra postgres --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-default-groups --extra postgres --no-editable

FROM ${BASE}
COPY --from=build /opt/twistkeeper /opt/twistkeeper
RUN useradd --uid 10001 --home-dir /app --no-create-home twistkeeper \
    && install -d -o twistkeeper -g twistkeeper /app/data
ENV PATH=/opt/twistkeeper/bin:$PATH PYTHONUNBUFFERED=1
# SQLite rewrites the database through a temporary copy, and /tmp may be in memory.
ENV SQLITE_TMPDIR=/app/data
USER 10001
WORKDIR /app
VOLUME /app/data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["twistkeeper", "health"]
ENTRYPOINT ["twistkeeper"]
