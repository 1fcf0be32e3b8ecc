//go:build slow

package stress

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/internal/cputime"
)

const (
	module       = "github.com/objectid/objectid"
	roleVariable = "OBJECTID_TEST_ROLE"

	// runTests is the role of a child that runs tests: see runAlone.
	runTests = "tests"
)

var knownTime = time.Date(2011, 9, 14, 19, 29, 32, 0, time.UTC)

// roles are the jobs that the test binary can do as a child process. Each test file
// adds its own.
var roles = map[string]func(arguments []string) error{}

func TestMain(m *testing.M) {
	role := strings.Fields(os.Getenv(roleVariable))
	if len(role) == 0 {
		os.Exit(m.Run())
	}
	if role[0] == runTests {
		time.Local = time.UTC // as many services do at start-up; later, the runtime's timers may be reading it
		cputime.AtStart = 0   // a busy machine can make a child so slow to start that it looks like a second program
		os.Exit(m.Run())
	}
	if err := roles[role[0]](role[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// builtWith reports whether a flag of this build holds value.
func builtWith(flag, value string) bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == flag && strings.Contains(s.Value, value)
	})
}

func identityOf(id objectid.ID) [5]byte { return [5]byte(id[4:9]) }

// child returns a command that plays role, under wrapper if there is one.
func child(t *testing.T, role string, wrapper ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	argv := append(slices.Clone(wrapper), self)
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role, "GORACE=atexit_sleep_ms=0")
	cmd.Stdout, cmd.Stderr = new(strings.Builder), new(strings.Builder)
	return cmd
}

// runAlone runs one test in a new process, which has made no ID yet. It calls meanwhile with
// that process.
func runAlone(t *testing.T, test string, meanwhile func(*os.Process)) {
	cmd := child(t, runTests)
	cmd.Args = append(cmd.Args, "-test.v", "-test.run=^"+test+"$")
	require.NoError(t, cmd.Start())
	meanwhile(cmd.Process)
	require.NoError(t, cmd.Wait(), "%s%s", cmd.Stdout, cmd.Stderr)
	if strings.Contains(fmt.Sprint(cmd.Stdout), "--- SKIP") {
		t.Skip(cmd.Stdout)
	}
	require.Contains(t, fmt.Sprint(cmd.Stdout), "--- PASS")
}

// isAlone reports whether runAlone started this process.
func isAlone() bool { return os.Getenv(roleVariable) == runTests }

// copyLibrary copies the library's module to dir, and passes each file through edit.
func copyLibrary(t *testing.T, dir string, edit func(path, content string) string) {
	root := os.DirFS("../..")
	require.NoError(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "adapters", "interop"}, path):
			return skip(entry)
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, path), 0o755)
		}
		content, err := fs.ReadFile(root, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, path), []byte(edit(path, string(content))), 0o644)
	}))
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil // .git is a file in a linked work tree
}

// goCommand runs the go command in dir, and returns what it printed.
func goCommand(t *testing.T, dir string, args ...string) string {
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}
