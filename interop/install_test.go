package interop

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const version = "v0.0.1"

// in returns a function that runs commands in dir with more environment.
func in(t *testing.T, dir string, env ...string) func(argv ...string) string {
	return func(argv ...string) string {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
		return output(t, cmd)
	}
}

func runREADMEProgram(t *testing.T, app string, run func(...string) string) {
	require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(goBlocks(t, "../README.md")[0]), 0o600))
	assert.Regexp(t, `^[0-9a-f]{24} \d{4}-.* UTC\ntrue <nil>\n$`, run("go", "run", "."))
}

// checkInstall uses the library and the command from an empty module cache, and
// returns the downloads that it leaves there.
func checkInstall(t *testing.T, env ...string) (downloads string) {
	app, gopath := t.TempDir(), t.TempDir()
	cache := filepath.Join(gopath, "pkg", "mod")
	run := in(t, app, append(env, "GOPATH="+gopath, "GOMODCACHE="+cache, "GOBIN="+gopath, "GOFLAGS=-modcacherw", "GOSUMDB=off")...)

	run("go", "mod", "init", "app")
	run("go", "get", module+"@"+version)
	runREADMEProgram(t, app, run)

	run("go", "install", module+"/cmd/objectid@"+version)
	program := filepath.Join(gopath, "objectid")
	assert.Equal(t, "objectid "+version+"\n", run(program, "-version"))
	assert.Contains(t, run(program, "inspect", known.Hex()), "2011-09-14T19:29:32Z")
	return filepath.Join(cache, "cache", "download")
}

func TestGoUsesACheckoutAsTheREADMESays(t *testing.T) {
	app := t.TempDir()
	run := in(t, app, "GOPROXY=off", "GOFLAGS=")
	recipe := regexp.MustCompile(`(?s)go mod edit.*?/path/to/checkout`).Find(must(os.ReadFile("../README.md"))(t))
	run("go", "mod", "init", "app")
	run("sh", "-c", strings.Replace(string(recipe), "/path/to/checkout", `"$0"`, 1), must(filepath.Abs(".."))(t))
	runREADMEProgram(t, app, run)
}

func TestGoGetAndGoInstall(t *testing.T) {
	repository := t.TempDir()
	require.NoError(t, os.CopyFS(repository, os.DirFS("..")))
	require.NoError(t, os.RemoveAll(filepath.Join(repository, ".git")))
	git := in(t, repository, "GIT_CONFIG_GLOBAL="+os.DevNull)
	git("git", "init", "--quiet")
	git("git", "add", ".")
	git("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "test")
	git("git", "tag", version)

	// Nothing may leave the machine: other modules come from its cache.
	cached := "file://" + strings.TrimSpace(git("go", "env", "GOMODCACHE")) + "/cache/download"
	downloads := checkInstall(t, "GOPROXY="+cached, "GONOPROXY="+module, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)

	// That left a module zip, which now serves as the only source.
	archive := must(zip.OpenReader(filepath.Join(downloads, module, "@v", version+".zip")))(t)
	_, err := fs.Stat(archive, module+"@"+version+"/interop")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	require.NoError(t, archive.Close())
	checkInstall(t, "GOPROXY=file://"+downloads+","+cached, "GONOPROXY=none")
}
