package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTableHasMediansAndTheFastestPeer(t *testing.T) {
	const results = `goos: linux
BenchmarkParse/lib=ours-2     100   90 ns/op
BenchmarkParse/lib=driver-2   100   400 ns/op
BenchmarkParse/lib=xid-2      100   10 ns/op
BenchmarkNext/lib=ours        100   1.25 ns/op
BenchmarkStartup/lib=ours-2        100   300 binary-B   -2.000 init-ns
BenchmarkStartup/lib=xid-2         100   200 binary-B   4.000 init-ns
PASS
BenchmarkParse/lib=ours-2     100   4 ns/op
BenchmarkParse/lib=xid-2      100   30 ns/op
BenchmarkParse/lib=ours-2     100   5 ns/op
`
	var out strings.Builder
	require.NoError(t, summarize(&out, strings.NewReader(results)))
	var lines []string
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	assert.Equal(t, []string{
		"Parse 5.0 xid 20.0 0.25 driver 400",
		"Next 1.2 - -",
		"Startup/binary-B 300 xid 200 1.50",
		"Startup/init-ns -2.0 xid 4.0 -0.50",
	}, lines[1:])
}

func TestNoResultIsAnError(t *testing.T) {
	assert.EqualError(t, summarize(io.Discard, strings.NewReader("PASS\n")), "no benchmark ran")
}
