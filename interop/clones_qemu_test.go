package interop

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A guest is a Linux virtual machine under software emulation, with no network. It runs
// internal/guest, whose console is QEMU's input and output.
type guest struct {
	t       *testing.T
	qemu    *exec.Cmd
	console io.Writer
	lines   *bufio.Scanner
	log     strings.Builder
}

// A guestImage is a folder with a guest's files, and the arguments that run them.
type guestImage struct {
	dir  string
	args []string
}

func newGuestImage(t *testing.T, args ...string) guestImage {
	kernel := filepath.Join(must(os.UserCacheDir())(t), "objectid-ci", "vmlinuz")
	_, noQEMU := exec.LookPath("qemu-system-x86_64")
	if _, noKernel := os.Stat(kernel); noQEMU != nil || noKernel != nil {
		t.Skipf("needs Debian's qemu-system-x86, and its kernel in %s: .ci/run installs both", kernel)
	}
	dir := t.TempDir()
	program := filepath.Join(dir, "init")
	in(t, ".", "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0")("go", "build", "-o", program, "./internal/guest")
	archive := cpioEntry("init", must(os.ReadFile(program))(t)) + cpioEntry("TRAILER!!!", nil)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "initrd"), []byte(archive), 0o600))

	return guestImage{dir, append([]string{
		"-accel", "tcg", "-nic", "none", "-nodefaults", "-display", "none", "-no-reboot", "-m", "192",
		"-kernel", kernel, "-initrd", "initrd", "-append", "console=ttyS0 quiet panic=-1 OBJECTID_GUEST=1",
		"-serial", "mon:stdio",
	}, args...)}
}

// cpioEntry returns an executable file in the format "newc", which the kernel unpacks.
func cpioEntry(name string, content []byte) string {
	pad := func(s string) string { return s + strings.Repeat("\x00", -len(s)&3) }
	const inode, mode, links = 1, 0o100755, 1
	header := "070701"
	for _, field := range []int{inode, mode, 0, 0, links, 0, len(content), 0, 0, 0, 0, len(name) + 1, 0} {
		header += fmt.Sprintf("%08x", field)
	}
	return pad(header+name+"\x00") + pad(string(content))
}

func (image guestImage) boot(t *testing.T, args ...string) *guest {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	g := &guest{t: t, qemu: exec.CommandContext(ctx, "qemu-system-x86_64", append(args, image.args...)...)}
	g.qemu.Dir, g.qemu.Stderr = image.dir, os.Stderr
	g.console, g.lines = must(g.qemu.StdinPipe())(t), bufio.NewScanner(must(g.qemu.StdoutPipe())(t))
	require.NoError(t, g.qemu.Start())
	t.Cleanup(g.stop)
	return g
}

// save writes the guest's memory to its image, and ends it.
func (g *guest) save() {
	const toMonitor = "\x01c"
	g.send(toMonitor + `migrate "exec:cat >snapshot"`)
	g.send("info migrate")
	require.Equal(g.t, "completed", g.await("Migration status:"))
	g.send("quit")
	require.NoError(g.t, g.qemu.Wait())
}

// restore starts a clone, and waits for it to run: the restore would overwrite earlier input.
func (image guestImage) restore(t *testing.T) *guest {
	g := image.boot(t, "-incoming", "exec:cat snapshot")
	g.await("ready")
	return g
}

// stop kills QEMU by its PID. Both calls fail if it has ended already.
func (g *guest) stop() {
	_ = g.qemu.Process.Kill()
	_ = g.qemu.Wait()
}

func (g *guest) send(line string) { must(fmt.Fprintln(g.console, line))(g.t) }

// await returns the rest of the next line that starts with prefix.
func (g *guest) await(prefix string) string {
	for g.lines.Scan() {
		fmt.Fprintln(&g.log, g.lines.Text())
		if rest, ok := strings.CutPrefix(g.lines.Text(), prefix); ok {
			return strings.TrimSpace(rest)
		}
	}
	require.Failf(g.t, "the guest ended", "before it printed %q:\n%s", prefix, &g.log)
	return ""
}
