# The game, coturn and Redis on one Linux machine, behind that machine's own nginx.
# The four variables come from a file named .env beside this one: see docs/deploying.md.

x-guarded: &guarded
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: { driver: local }

services:
  game:
    <<: *guarded
    build: .
    # Only for the proxy: a port that Docker publishes is not stopped by the machine's firewall.
    ports: ['127.0.0.1:3000:3000', '3480:3480/udp']
    environment:
      GLENHOLD_SECRET: ${SEAT_SECRET:?set it in .env}
      GLENHOLD_PUBLIC_IP: ${PUBLIC_IP}
      GLENHOLD_TRUST_PROXY: 'true'
      GLENHOLD_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
      GLENHOLD_TURN_URL: turn:${PUBLIC_IP:?set it in .env}:3478,turn:${PUBLIC_IP}:3478?transport=tcp
      GLENHOLD_TURN_SECRET: ${TURN_SECRET:?set it in .env}
    depends_on:
      redis: { condition: service_healthy }
    stop_grace_period: 30s

  coturn:
    <<: *guarded
    image: coturn/coturn:4
    # The image's program is marked with this, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    # It must see each player's own address and port.
    network_mode: host
    environment:
      PUBLIC_IP: ${PUBLIC_IP}
      TURN_SECRET: ${TURN_SECRET}
    volumes: ['./deploy/turnserver.conf:/etc/glenhold/turnserver.conf:ro']
    tmpfs: [/tmp]
    # The sample, with this machine's address and secret, and without TLS.
    entrypoint:
      - sh
      - -ec
      - |
        sed -e "s|198.51.100.1|$$PUBLIC_IP|" -e "s|CHANGE_THIS_SECRET|$$TURN_SECRET|" \
          /etc/glenhold/turnserver.conf > /tmp/turnserver.conf
        exec turnserver -c /tmp/turnserver.conf --no-tls --log-file stdout --pidfile /tmp/pid --db /tmp/db

  redis:
    <<: *guarded
    image: redis:7-alpine
    user: redis
    # Nothing in it has to outlive a restart.
    command: [redis-server, --save, '', --requirepass, '${REDIS_PASSWORD}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
