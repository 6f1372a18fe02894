FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/seabattle \
    && /opt/seabattle/bin/pip install --no-cache-dir -c constraints.txt ".[postgres,metrics]" \
    && touch /opt/seabattle/in-image

FROM python:3.11-slim
RUN useradd --system --uid 10001 seabattle && install -d -o seabattle -m 700 /data
COPY --from=build /opt/seabattle /opt/seabattle
ENV PATH=/opt/seabattle/bin:$PATH SEABATTLE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
# Mount a volume here. The image declares none, because Railway refuses one that does.
# With the file `in-image`, the bot refuses to create a database that is on no volume.
WORKDIR /data
ENTRYPOINT ["seabattle"]
CMD ["run"]
