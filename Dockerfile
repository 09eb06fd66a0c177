FROM node:24-bookworm-slim AS manifests
WORKDIR /app
COPY package.json package-lock.json ./

FROM manifests AS dependencies
# Native TensorFlow needs a download that its install script would make. Without it, training runs on WebAssembly.
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -rf node_modules/@tensorflow/tfjs-node node_modules/@tensorflow/tfjs \
  && find node_modules -type f \( -name '*.map' -o -name '*.d.ts' \) -delete

FROM manifests AS build
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM node:24-bookworm-slim
WORKDIR /app
# A new volume takes its owner from the folder that it is mounted on.
RUN ln -s /app/bin/paraph.js /usr/local/bin/paraph \
  && install -d -o node -g node -m 700 /data /revocations \
  && cd /run && install -d -o node -g node paraph/site-key paraph/database paraph/postgres paraph/nats \
    paraph/gateway paraph/preprocess paraph/verifier paraph/identifier paraph/trainer
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/deploy/make-secrets /app/deploy/probe /usr/local/bin/
ENV NODE_ENV=production PARAPH_DATA=/data PARAPH_HOST=0.0.0.0 PARAPH_METRICS_HOST=0.0.0.0 PARAPH_METRICS_PORT=9464
USER node
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=4s --start-period=60s CMD ["probe"]
# In a quiet spell, V8 would shrink the heap and drop compiled code with it, only to compile it again in the morning rush.
# This flag works only on Node's command line.
ENTRYPOINT ["node", "--no-memory-reducer", "/app/bin/paraph.js"]
CMD ["up"]
