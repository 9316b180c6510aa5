FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --home-dir /data blackjack \
    && install --directory --owner blackjack --group blackjack --mode 700 /data
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH \
    DATABASE_URL=/data/blackjack.sqlite3 \
    METRICS_PORT=8021
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m --timeout=10s CMD ["python", "-c", \
    "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['METRICS_PORT'])); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]
ENTRYPOINT ["blackjack"]
CMD ["run"]
