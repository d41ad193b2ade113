# From the repository's root: docker build -f deploy/Dockerfile -t crosswire:0.1.0 .
# Debian, because onnxruntime-node has no build for musl.
FROM node:24-bookworm-slim AS build
WORKDIR /build

COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund

COPY . .
RUN npm run build

# The image holds the files of the npm package, with the dependencies that the lock file names.
RUN mkdir -p app/bin data/cache data/scrape \
 && npm pack --ignore-scripts --silent \
 && tar -xzf crosswire-*.tgz -C app --strip-components=1 --exclude=package/node_modules \
 && chmod +x app/dist/services/cli/main.js \
 && ln -s ../dist/services/cli/main.js app/bin/crosswire \
 && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
 && mv node_modules app/

# onnxruntime-node comes with 250 MB of binaries for other platforms, and the WebAssembly build is for yet others.
RUN find app/node_modules/onnxruntime-node/bin -mindepth 3 -maxdepth 3 \
      ! -path "*/linux/$(node -p process.arch)" -exec rm -r {} + \
 && rm -r app/node_modules/onnxruntime-web \
 && find app/node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete

FROM node:24-bookworm-slim
COPY --from=build /build/app /app
COPY --from=build --chown=1000:1000 /build/data /data

ENV PATH=/app/bin:$PATH
ENV NODE_ENV=production
ENV CROSSWIRE_HOST=0.0.0.0
ENV CROSSWIRE_DATA=/data/store
ENV XDG_CACHE_HOME=/data/cache

# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8470
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.CROSSWIRE_PORT ?? 8470}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["crosswire"]
CMD ["run"]
