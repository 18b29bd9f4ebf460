FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /out/unstuck . \
    && mkdir /out/data

# This base has the root certificates and a user that is not root, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/unstuck /usr/local/bin/unstuck
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# On this address the chat page is served only with --web.
ENV UNSTUCK_DATA_DIR=/data UNSTUCK_LISTEN=:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["/usr/local/bin/unstuck", "health"]
ENTRYPOINT ["/usr/local/bin/unstuck"]
CMD ["serve"]
