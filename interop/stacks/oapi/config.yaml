package: generated
output: generated/server.go
generate:
  models: true
  std-http-server: true
