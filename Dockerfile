# One image for `sepia server`, `sepia worker` and the operator's commands.
FROM mambaorg/micromamba:2 AS toolchain
USER root
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/*
ENV SEPIA_TOOLCHAIN=/opt/toolchain
COPY environment.yml /tmp/
RUN micromamba create --yes --prefix "$SEPIA_TOOLCHAIN" --file /tmp/environment.yml && micromamba clean --all --yes

FROM toolchain AS build
COPY --from=maven:3.10 /usr/share/maven /usr/share/maven
ENV PATH=/usr/share/maven/bin:$PATH
COPY . /src
RUN --mount=type=cache,target=/root/.m2 \
    mkdir /opt/sepia && tar -xzf "$(/src/sepia package)" -C /opt/sepia --strip-components=1 --no-same-owner

FROM toolchain
COPY --from=build /opt/sepia /opt/sepia
COPY deploy/worker.sh /usr/local/bin/sepia-worker
# A new volume takes its owner and mode from these directories.
RUN useradd --uid 10001 --create-home sepia \
    && install -d -o sepia -g sepia -m 700 /etc/sepia /var/lib/sepia \
    && ln -s /opt/sepia/sepia /usr/local/bin/sepia
USER 10001
WORKDIR /home/sepia
ENV SEPIA_KEYSET_FILE=/etc/sepia/keyset.json SEPIA_MONITORING_PORT=8081
HEALTHCHECK --interval=10s --timeout=8s --start-period=2m CMD ["curl", "-fsS", "http://127.0.0.1:8081/readyz"]
ENTRYPOINT ["sepia"]
CMD ["server"]
