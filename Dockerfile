FROM node:24-alpine AS build
WORKDIR /glenhold
COPY . .
RUN npm run build && npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-alpine
WORKDIR /glenhold
COPY --from=build /glenhold/package.json /glenhold/LICENSE ./
COPY --from=build /glenhold/node_modules node_modules
COPY --from=build /glenhold/dist dist
USER node
# The state folder. A volume here keeps the secret and the dedicated matches when the container is replaced.
RUN mkdir -p /home/node/.local/state
EXPOSE 3000 3478/udp 3480/udp
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
  CMD wget -q -O /dev/null "http://127.0.0.1:${GLENHOLD_PORT:-${PORT:-3000}}/healthz" || exit 1
# With no shell or npm in between, SIGTERM reaches the server, and it drains.
ENTRYPOINT ["node", "dist/server/glenhold.js"]
