# Merels on the internet. The only setting is DOMAIN, in the file .env beside this one.
name: merels

x-service: &service
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }

services:
  merels:
    <<: *service
    build: { context: .., dockerfile: deploy/Containerfile, target: merels }
    command:
      - serve
      - --no-browser
      - --host=0.0.0.0
      - --port=8765
      - --public-url=https://${DOMAIN:?write DOMAIN=club.example into deploy/.env}
    environment:
      # No port is published, so only Caddy reaches it.
      FORWARDED_ALLOW_IPS: "*"
    volumes: ["data:/data"]

  caddy:
    <<: *service
    build: { context: .., dockerfile: deploy/Containerfile, target: caddy }
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["certificates:/certificates"]
    depends_on: [merels]

volumes:
  data:
  certificates:

# Without IPv6 here, Docker would give all who come by IPv6 one address, and so one rate limit.
networks:
  default:
    enable_ipv6: true
