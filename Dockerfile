FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --omit=optional --ignore-scripts

# No Postgres or Redis inside: set DATABASE_URL and REDIS_URL.
FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json package.json
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/graphql/schema graphql/schema
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/docs docs
RUN ln -s /app/bin/fleetmedic.js /usr/local/bin/fleetmedic
ENV NODE_ENV=production FLEETMEDIC_HOST=*
# The image's `node` user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4000
ENTRYPOINT ["fleetmedic"]
CMD ["serve"]
