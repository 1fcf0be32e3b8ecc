version: "2"
run:
  build-tags: [slow]
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, unparam, wastedassign]
  exclusions:
    rules:
      # Driver v1 marks as deprecated the very functions that its codecs need.
      - path: mongocodecv1
        text: "SA1019: .*(Copier|PointerCodec|DefaultValueEncoders|Proxy)"
      # It says the same of the only registry that reaches bson.Marshal.
      - path: mongocodecv1|mongodb_v1_test\.go
        text: "SA1019: .*bson.DefaultRegistry"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
