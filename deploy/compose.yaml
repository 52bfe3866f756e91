# The three services and PostgreSQL on one machine, behind your own TLS proxy. docs/deploying.md has the steps.
name: stepgrad

x-service: &service
  image: stepgrad:0.1.0
  restart: unless-stopped
  read_only: true
  # On disk, since large bodies and replies wait here and would otherwise count as memory.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  stop_grace_period: 20s

x-token: &token
  STEPGRAD_SERVICE_TOKEN: ${STEPGRAD_SERVICE_TOKEN:?put a secret of at least 16 characters in deploy/.env}

services:
  gateway:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve]
    # Any other setting of the gateway, such as STEPGRAD_PUBLIC_URL and single sign-on.
    env_file:
      - path: gateway.env
        required: false
    environment:
      <<: *token
      STEPGRAD_ACCESS: ${STEPGRAD_ACCESS:-private}
      STEPGRAD_ENGINE_URL: http://engine:8080
      STEPGRAD_RENDER_URL: http://render:8080
      STEPGRAD_DATABASE_URL: postgresql://stepgrad@database:5432/stepgrad
      STEPGRAD_DATABASE_PASSWORD: ${STEPGRAD_DATABASE_PASSWORD:?put a password in deploy/.env}
    ports: ["127.0.0.1:${STEPGRAD_PORT:-8080}:8080"]
    networks: [outside, engine, render, database]
    depends_on:
      engine: {condition: service_healthy}
      render: {condition: service_healthy}
      database: {condition: service_healthy}

  engine:
    <<: *service
    pull_policy: never
    command: [engine-service]
    environment: *token
    networks: [engine]

  render:
    <<: *service
    pull_policy: never
    command: [render-service, --plugins, /plugins]
    environment: *token
    volumes: [/tmp, "${STEPGRAD_PLUGINS:-plugins}:/plugins:ro"]
    networks: [render]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stepgrad
      POSTGRES_PASSWORD: ${STEPGRAD_DATABASE_PASSWORD:?put a password in deploy/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stepgrad]
      interval: 5s
      retries: 12

# A plugin runs with the render service's rights, so that service reaches neither the database nor the outside.
networks:
  outside: {}
  engine: {internal: true}
  render: {internal: true}
  database: {internal: true}

volumes:
  database: {}
  plugins: {}
