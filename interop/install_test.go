package interop

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const version = "v0.0.1"

func runREADMEProgram(t *testing.T, app string, run func(...string) string) {
	require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(goBlocks(t, "../README.md")[0]), 0o600))
	assert.Regexp(t, `^[0-9a-f]{24} \d{4}-.* UTC\ntrue <nil>\n$`, run("go", "run", "."))
}

func TestGoUsesACheckoutAsTheREADMESays(t *testing.T) {
	app := t.TempDir()
	run := in(t, app, "GOPROXY=off", "GOFLAGS=")
	recipe := regexp.MustCompile(`(?s)go mod edit.*?/path/to/checkout`).Find(must(os.ReadFile("../README.md"))(t))
	run("go", "mod", "init", "app")
	run("sh", "-c", strings.Replace(string(recipe), "/path/to/checkout", `"$0"`, 1), must(filepath.Abs(".."))(t))
	runREADMEProgram(t, app, run)
}

// publish commits the work tree to a clone, so that released commits are there too,
// and tags it. It returns the settings that make the go command fetch from there.
func publish(t *testing.T, tag string) (env []string, cached string) {
	repository := t.TempDir()
	git := in(t, repository, "GIT_CONFIG_GLOBAL="+os.DevNull)
	checkout := must(filepath.Abs(".."))(t)
	git("git", "clone", "--quiet", "--no-checkout", "--no-tags", checkout, ".")
	git("git", "--work-tree", checkout, "add", "--all")
	git("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--allow-empty", "--message", "test")
	git("git", "tag", tag)

	// Nothing may leave the machine: other modules come from its cache.
	cached = "file://" + strings.TrimSpace(git("go", "env", "GOMODCACHE")) + "/cache/download"
	return []string{
		"GOPROXY=" + cached, "GONOPROXY=" + module, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, cached
}

// installTwice runs install from a local git URL, and then with the module zips that
// this left as the only source. It returns the folder of those zips.
func installTwice(t *testing.T, tag string, install func(app string, run func(...string) string)) (downloads string) {
	try := func(env ...string) string {
		app, gopath := t.TempDir(), t.TempDir()
		cache := filepath.Join(gopath, "pkg", "mod")
		run := in(t, app, append(env, "GOPATH="+gopath, "GOMODCACHE="+cache, "GOBIN="+app, "GOFLAGS=-modcacherw", "GOSUMDB=off")...)
		run("go", "mod", "init", "app")
		install(app, run)
		return filepath.Join(cache, "cache", "download")
	}
	fromGit, cached := publish(t, tag)
	downloads = try(fromGit...)
	try("GOPROXY=file://"+downloads+","+cached, "GONOPROXY=none")
	return downloads
}

func TestGoGetAndGoInstall(t *testing.T) {
	downloads := installTwice(t, version, func(app string, run func(...string) string) {
		run("go", "get", module+"@"+version)
		runREADMEProgram(t, app, run)

		run("go", "install", module+"/cmd/objectid@"+version)
		program := filepath.Join(app, "objectid")
		assert.Equal(t, "objectid "+version+"\n", run(program, "-version"))
		assert.Contains(t, run(program, "inspect", known.Hex()), "2011-09-14T19:29:32Z")
	})

	archive := must(zip.OpenReader(filepath.Join(downloads, module, "@v", version+".zip")))(t)
	for _, folder := range []string{"interop", "adapters"} {
		_, err := fs.Stat(archive, module+"@"+version+"/"+folder)
		assert.ErrorIs(t, err, fs.ErrNotExist)
	}
	require.NoError(t, archive.Close())
}

// Only the adapter is asked for, so the library comes at the version that it requires.
func TestGoGetTheAdapters(t *testing.T) {
	for name, c := range map[string]struct{ call, want string }{
		"mongocodec": {"mongocodec.NewRegistry() != nil", "true\n"},
		"gormplugin": {"gormplugin.Plugin{}.Name()", "objectid\n"},
	} {
		adapter := module + "/adapters/" + name
		in(t, "../adapters/"+name)("go", "mod", "download") // so that the machine's cache has what it needs
		installTwice(t, "adapters/"+name+"/"+version, func(app string, run func(...string) string) {
			program := fmt.Sprintf("package main\nimport (\"fmt\"; %q)\nfunc main() { fmt.Println(%s) }", adapter, c.call)
			require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(program), 0o600))
			run("go", "get", adapter+"@"+version)
			assert.Equal(t, c.want, run("go", "run", "."))
			assert.Regexp(t, `^\S+ v0\.0\.0-\d{14}-[0-9a-f]{12}\n$`, run("go", "list", "-m", module))
		})
	}
}
