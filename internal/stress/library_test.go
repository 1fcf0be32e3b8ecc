//go:build slow && linux && cgo

package stress

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

var librarySeconds = flag.Int("library-seconds", 2, "how long the C libraries make IDs")

const cLibrary = `package main

import "C"

import (
	"unsafe"

	"` + module + `"
)

//export make_ids
func make_ids(into unsafe.Pointer, n C.int) {
	ids := unsafe.Slice((*objectid.ID)(into), n)
	for i := range ids {
		ids[i] = objectid.New()
	}
}

func main() {}
`

const idsPerSecond = 500_000

// cHost takes a count of seconds, a count of IDs and two libraries. Each second, it writes
// that many IDs from each library.
const cHost = `#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
	int seconds = atoi(argv[1]), n = atoi(argv[2]);
	void *ids = calloc(n, 12);
	for (int second = 0; second < seconds; second++) {
		if (second > 0) sleep(1);
		for (int i = 3; i < argc; i++) {
			void *library = dlopen(argv[i], RTLD_NOW);
			if (!library) { fputs(dlerror(), stderr); return 1; }
			((void (*)(void *, int))dlsym(library, "make_ids"))(ids, n);
			fwrite(ids, 12, n, stdout);
		}
	}
	return 0;
}
`

func TestTwoCLibrariesInOneProcess(t *testing.T) {
	dir := t.TempDir()
	source := filepath.Join(dir, "library.go")
	require.NoError(t, os.WriteFile(source, []byte(cLibrary), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "host.c"), []byte(cHost), 0o644))
	cc := func(args ...string) {
		compiler := strings.Fields(goCommand(t, ".", "env", "CC"))
		cmd := exec.CommandContext(t.Context(), compiler[0], append(compiler[1:], args...)...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	cc("-o", "host", "host.c", "-ldl")

	for mode, flags := range map[string][]string{
		"c-shared":    {"-buildmode=c-shared"},
		"c-archive":   {"-buildmode=c-archive"},
		"no-settings": {"-buildmode=c-shared", withNoSettings(t)},
	} {
		t.Run(mode, func(t *testing.T) {
			host := exec.CommandContext(t.Context(), filepath.Join(dir, "host"), strconv.Itoa(*librarySeconds), strconv.Itoa(idsPerSecond))
			for _, name := range []string{"one", "other"} {
				library := filepath.Join(dir, mode+"-"+name)
				goCommand(t, ".", slices.Concat([]string{"build"}, flags, []string{"-o", library, source})...)
				if mode == "c-archive" { // two archives can share a process only inside shared libraries
					cc("-shared", "-Wl,-Bsymbolic,--undefined=make_ids", "-o", library+".so", library, "-lpthread")
					library += ".so"
				}
				host.Args = append(host.Args, library)
			}
			out, err := host.Output()
			require.NoError(t, err)

			var ids []objectid.ID
			for raw := range slices.Chunk(out, len(objectid.ID{})) {
				ids = append(ids, objectid.ID(raw))
			}
			require.Equal(t, 2*idsPerSecond*(*librarySeconds), len(ids))
			one, other := ids[0], ids[idsPerSecond]
			assert.NotEqual(t, identityOf(one), identityOf(other))
			if pid := host.Process.Pid; pid >= 300 { // a lower one gives a random identity
				assert.Equal(t, []uint16{uint16(pid), uint16(pid)}, []uint16{one.PID(), other.PID()})
			}
			objectid.Sort(ids)
			assert.Zero(t, len(ids)-len(slices.Compact(ids)), "duplicates")
		})
	}
}
