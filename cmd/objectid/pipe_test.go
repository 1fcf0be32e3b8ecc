//go:build !plan9

package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAClosedPipeIsNoError(t *testing.T) {
	for _, line := range writingCommands {
		status, stderr := runWith(strings.NewReader(idA), failingWriter{syscall.EPIPE}, strings.Fields(line)...)
		assert.Zero(t, result{status, "", stderr}, line)
	}
}
