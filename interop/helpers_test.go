package interop

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const (
	module = "github.com/objectid/objectid"

	roleVariable     = "OBJECTID_TEST_ROLE"
	mongoVariable    = "OBJECTID_MONGODB"
	postgresVariable = "OBJECTID_POSTGRES"
	mySQLVariable    = "OBJECTID_MYSQL"
	mariaDBVariable  = "OBJECTID_MARIADB"
	redisVariable    = "OBJECTID_REDIS"
)

// roles are the jobs that the test binary can do as a child process. Test files add them.
var roles = map[string]func(argument string) error{}

func TestMain(m *testing.M) {
	role, argument, isChild := strings.Cut(os.Getenv(roleVariable), " ")
	if !isChild {
		os.Exit(m.Run())
	}
	if err := roles[role](argument); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// child returns a command that plays role.
func child(t *testing.T, role string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), must(os.Executable())(t))
	cmd.Env, cmd.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	return cmd
}

// must(f())(t) is the result of f, or ends the test.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

// output runs cmd and returns what it printed.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", cmd, &stderr)
	return string(out)
}

// build returns the path of a program of this project, freshly built.
func build(t *testing.T, folder string) string {
	program := filepath.Join(t.TempDir(), "program")
	output(t, exec.Command("go", "build", "-o", program, module+"/"+folder))
	return program
}

// address returns where interop/run started a server. There is no default.
func address(t *testing.T, variable string) string {
	value := os.Getenv(variable)
	require.NotEmpty(t, value, "this test needs a server: start it with interop/run")
	return value
}

var known = objectid.MustParse("4e71009ce0395a172f000001")

type (
	User       struct{}
	UserID     = objectid.Of[User]
	NullUserID = objectid.NullOf[User]

	// wrapper is a user's own ID type, made by embedding.
	wrapper struct{ objectid.ID }
)

func valid(id objectid.ID) objectid.NullID { return objectid.NullID{ID: id, Valid: true} }

func validUser(id objectid.ID) NullUserID { return NullUserID{ID: UserID(id), Valid: true} }

// variedIDs returns n seeded random IDs, then the extremes and some that look like numbers.
func variedIDs(n int) []objectid.ID {
	r, ids := rand.New(rand.NewPCG(1, 2)), make([]objectid.ID, n)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], r.Uint32())
		binary.BigEndian.PutUint64(ids[i][4:], r.Uint64())
	}
	for _, s := range []string{
		"000000000000000000000000", "ffffffffffffffffffffffff", "123456789012345678901234", "000000000000000000000017",
		"123456789012345678901e12", "1e0000000000000000000002", "0b0101010101010101010101", "aa0000000000000000000000",
	} {
		ids = append(ids, objectid.MustParse(s))
	}
	return ids
}

func sorted(ids []objectid.ID) []objectid.ID {
	return slices.SortedFunc(slices.Values(ids), func(a, b objectid.ID) int { return bytes.Compare(a[:], b[:]) })
}

func goBlocks(t *testing.T, page string) []string { return codeBlocks(t, page, "go") }

func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, match := range block.FindAllSubmatch(must(os.ReadFile(page))(t), -1) {
		blocks = append(blocks, string(match[1]))
	}
	require.NotEmpty(t, blocks, page)
	return blocks
}

// in returns a function that runs commands in dir with more environment.
func in(t *testing.T, dir string, env ...string) func(argv ...string) string {
	return func(argv ...string) string {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
		return output(t, cmd)
	}
}
