package host

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadProc(t *testing.T) {
	const bootID = "proc/sys/kernel/random/boot_id"
	root := t.TempDir() + "/"
	write := func(path, content string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(root+path), 0o755))
		require.NoError(t, os.WriteFile(root+path, []byte(content), 0o644))
	}
	assert.Zero(t, readProc(root, 9), "missing files")

	want := Facts{BootID: "b", PIDNamespace: "pid:[4026531836]", InitStart: "777"}
	write(bootID, "b\n")
	write("proc/1/stat", "1 (a) (b c) S 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 777 23\n")
	require.NoError(t, os.MkdirAll(root+"proc/9/ns", 0o755))
	require.NoError(t, os.Symlink("9", root+"proc/self"))
	require.NoError(t, os.Symlink(want.PIDNamespace, root+"proc/9/ns/pid"))
	assert.Equal(t, want, readProc(root, 9))

	want.InitStart = ""
	assert.Equal(t, want, readProc(root, 1), "the /proc of an outer namespace")

	// A directory in a file's place cannot be read, even by root.
	write("proc/1/stat", "1 (cut short) S 4")
	require.NoError(t, os.Remove(root+bootID))
	require.NoError(t, os.Mkdir(root+bootID, 0o755))
	want.BootID = ""
	assert.Equal(t, want, readProc(root, 9), "unreadable files")
}
