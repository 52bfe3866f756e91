# One image for all three services. Build it from the repository's root:
#   docker build -f deploy/Dockerfile -t stepgrad:0.1.0 .

FROM maven:3.9-eclipse-temurin-17 AS build
RUN apt-get update && apt-get install -y --no-install-recommends npm && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dquick -DskipTests --projects deploy --also-make package \
    && mkdir /opt/stepgrad \
    && tar -xzf deploy/target/stepgrad-*.tar.gz -C /opt/stepgrad --strip-components=1

FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin stepgrad \
    && install -d -o 10001 -g 10001 /data \
    && install -d /plugins
COPY --from=build /opt/stepgrad /opt/stepgrad

# On this address the gateway refuses to start without STEPGRAD_ACCESS, and the other two without STEPGRAD_SERVICE_TOKEN.
ENV PATH=/opt/stepgrad/bin:$PATH \
    QUARKUS_HTTP_HOST=0.0.0.0 \
    QUARKUS_HTTP_PORT=8080 \
    STEPGRAD_DATA=/data \
    STEPGRAD_CACHE=off
USER 10001:10001
VOLUME /data
EXPOSE 8080

# Bash asks by itself, so that the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$QUARKUS_HTTP_PORT && printf 'GET /q/health/ready HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["stepgrad"]
CMD ["serve"]
