//go:build slow

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A program is the path of the built command.
type program string

func TestProgram(t *testing.T) {
	p := program(filepath.Join(t.TempDir(), "objectid"))
	out, err := exec.Command("go", "build", "-o", string(p), ".").CombinedOutput()
	require.NoError(t, err, "%s", out)

	t.Run("streams and statuses", p.streamsAndStatuses)
	t.Run("its own output", p.ownOutput)
	t.Run("terminal", p.terminal)
	t.Run("closed pipe", p.closedPipe)
	t.Run("twenty million IDs", p.twentyMillion)
	t.Run("one endless line", p.endlessLine)
}

// shell runs a command line in which $0 is the program.
func (p program) shell(t *testing.T, line string) result {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line, string(p))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the status is in the result
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (p program) streamsAndStatuses(t *testing.T) {
	for line, want := range map[string]result{
		`"$0"`: {0, `^[0-9a-f]{24}\n$`, `^$`},
		`GODEBUG=fips140=only "$0" new -n 2 -format shell | "$0" inspect`: {0, `^ID .*\n.*\n.*\n$`, `^$`},
		`TZ=Asia/Tokyo "$0" range -format hex 2024-01-31 now`:             {0, `^65b98d80`, `^$`},
		`TZ=Asia/Tokyo "$0" inspect ` + idA + ` x ` + idB:                 {1, "^" + table + "$", `"x"`},
		`"$0" inspect main_test.go`:                                       {0, `^ID .*\n` + idA, `^$`},
		`TZ=Asia/Tokyo "$0" inspect -tz local ` + idA:                     {0, `T04:29:32\+09:00`, `^$`},
		`"$0" inspect < /dev/null`:                                        {1, `^$`, `no ID found`},
		`"$0" inspect < /`:                                                {1, `^$`, `is a directory`},
		`"$0" > /dev/full`:                                                {1, `^$`, `no space left`},
		`"$0" new -x`:                                                     {2, `^$`, `Usage`},
	} {
		got := p.shell(t, line)
		assert.Equal(t, want.status, got.status, line)
		assert.Regexp(t, want.stdout, got.stdout, line)
		assert.Regexp(t, want.stderr, got.stderr, line)
	}
}

// The limit on a file's size stops a program that does feed on its output.
func (p program) ownOutput(t *testing.T) {
	for line, want := range map[string]result{
		`*.txt > ids.txt`:            {1, idA + "\n" + idA + "\n", "in ids.txt: that file is also the output"},
		`link a.txt >> ids.txt`:      {1, idB + "\n" + idA + "\n", "in link: that file is also the output"},
		`< ids.txt >> ids.txt`:       {1, idB + "\n", "on standard input: that file is also the output"},
		`a.txt < ids.txt >> ids.txt`: {0, idB + "\n" + idA + "\n", "^$"},
		`< /dev/null > /dev/null`:    {1, idB + "\n", "no ID found"},
	} {
		got := p.shell(t, fmt.Sprintf(`cd '%s'; echo %s | tee a.txt > z.txt; echo %s > ids.txt; ln ids.txt link; ulimit -f 8
			"$0" inspect -format hex %s; status=$?; cat ids.txt; exit $status`, t.TempDir(), idA, idB, line))
		assert.Equal(t, result{want.status, want.stdout, got.stderr}, got, line)
		assert.Regexp(t, want.stderr, got.stderr, line)
	}
}

func (p program) terminal(t *testing.T) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer func() { assert.NoError(t, master.Close()) }()
	var number uint32 // 0 unlocks; then the terminal's number
	for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
		_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, master.Fd(), request, uintptr(unsafe.Pointer(&number)))
		require.Zero(t, errno)
	}
	got := p.shell(t, fmt.Sprintf(`timeout 20 "$0" inspect < /dev/pts/%d`, number))
	assert.Equal(t, result{2, "", got.stderr}, got)
	assert.Contains(t, got.stderr, "Usage: objectid inspect")
}

func (p program) closedPipe(t *testing.T) {
	for _, before := range []string{"", `trap "" PIPE; `} {
		got := p.shell(t, before+`"$0" new -n 999999999999 | head -n 1`)
		assert.Len(t, got.stdout, 25)
		assert.Empty(t, got.stderr)
	}
}

// start runs the program on pipes. It is killed if it outlives a generous limit.
func (p program) start(t *testing.T, args ...string) (*exec.Cmd, io.WriteCloser, *bufio.Scanner) {
	cmd := exec.CommandContext(t.Context(), string(p), args...)
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	watchdog := time.AfterFunc(5*time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	return cmd, stdin, bufio.NewScanner(stdout)
}

// assertSmall checks the peak memory of a running process. The figure from wait
// would include that of this test, from before the exec.
func assertSmall(t *testing.T, cmd *exec.Cmd) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	require.NoError(t, err)
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	require.NotNil(t, match)
	kibibytes, err := strconv.Atoi(string(match[1]))
	require.NoError(t, err)
	assert.Less(t, kibibytes*1024, 20_000_000)
	t.Logf("peak memory: %.1f MB", float64(kibibytes)*1024/1e6)
}

func (p program) twentyMillion(t *testing.T) {
	const total = 20_000_000
	cmd, _, lines := p.start(t, "new", "-n", strconv.Itoa(total))
	var last []byte
	n := 0
	for ; lines.Scan(); n++ {
		if bytes.Compare(last, lines.Bytes()) >= 0 {
			require.Fail(t, "out of order", "%s after %s", lines.Bytes(), last)
		}
		last = append(last[:0], lines.Bytes()...)
		if n == total-100_000 { // more than a pipe holds, so it is still running
			assertSmall(t, cmd)
		}
	}
	require.NoError(t, cmd.Wait())
	assert.Equal(t, total, n)
}

// endlessLine also shows that results come out while the input is still open.
func (p program) endlessLine(t *testing.T) {
	cmd, stdin, lines := p.start(t, "inspect", "-json")
	half := strings.Repeat("f", 25_000_000) + " " + idA + " "
	for range 2 {
		_, err := io.WriteString(stdin, half)
		require.NoError(t, err)
		require.True(t, lines.Scan())
		require.JSONEq(t, jsonA, lines.Text())
	}
	assertSmall(t, cmd)
	require.NoError(t, stdin.Close())
	assert.False(t, lines.Scan())
	assert.NoError(t, cmd.Wait())
}
