package interop

import (
	"archive/zip"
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

func runREADMEPrograms(t *testing.T, app string, run func(...string) string) {
	blocks := goBlocks(t, "../README.md")
	require.Len(t, blocks, 2)
	outputs := []string{
		`^[0-9a-f]{24}\n\d{4}-.* UTC\ntrue <nil>\n-1\ntrue\ntrue\n$`,
		`^\{"id":"[0-9a-f]{24}","manager":null\} <nil>\n$`,
	}
	for i, program := range blocks {
		require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(program), 0o600))
		assert.Regexp(t, outputs[i], run("go", "run", "."))
	}
}

// recipeIn returns the shell commands that pattern finds on a page, pointed at this checkout.
func recipeIn(t *testing.T, page, pattern string) string {
	recipe := regexp.MustCompile(pattern).Find(must(os.ReadFile(page))(t))
	require.NotEmpty(t, recipe, pattern)
	t.Setenv("CHECKOUT", must(filepath.Abs(".."))(t))
	return strings.ReplaceAll(string(recipe), "/path/to/checkout", `"$CHECKOUT"`)
}

func TestGoUsesACheckoutAsTheREADMESays(t *testing.T) {
	app := t.TempDir()
	offline := in(t, app, "GOPROXY=off", "GOFLAGS=")
	offline("go", "mod", "init", "app")
	offline("sh", "-ec", recipeIn(t, "../README.md", `(?s)go mod edit.*?/path/to/checkout`))
	runREADMEPrograms(t, app, offline)

	const plugin = "package main\n\nimport _ \"" + module + "/adapters/gormplugin\"\n"
	require.NoError(t, os.WriteFile(filepath.Join(app, "plugin.go"), []byte(plugin), 0o600))
	in(t, app)("sh", "-ec", recipeIn(t, "../docs/adapters.md", `(?s)name=gormplugin.*?go mod tidy`))
	runREADMEPrograms(t, app, offline)
}

// publish commits the work tree to a clone, so that released commits are there too,
// and tags it. It returns the settings that make the go command fetch from there.
func publish(t *testing.T, tag string) (env []string, cached string) {
	repository := t.TempDir()
	git := in(t, repository, "GIT_CONFIG_GLOBAL="+os.DevNull)
	checkout := must(filepath.Abs(".."))(t)
	git("git", "clone", "--quiet", "--no-checkout", checkout, ".")
	git("git", "--work-tree", checkout, "add", "--all")
	git("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--allow-empty", "--message", "test")
	git("git", "tag", "--force", tag)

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
		run := in(t, app, append(env, "GOPATH="+gopath, "GOMODCACHE="+cache, "GOBIN="+app, "GOFLAGS=-modcacherw -trimpath", "GOSUMDB=off")...)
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
		runREADMEPrograms(t, app, run)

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

// Each application is its file in testdata, with the code of a page added. It asks for
// the adapter alone, so the library comes at the version that the adapter requires.
func TestAnOlderApplicationGetsAnAdapter(t *testing.T) {
	for name, c := range map[string]struct {
		page string
		has  []string
	}{
		"mongocodec":   {"docs/mongodb.md", []string{"go.mongodb.org/mongo-driver/v2@v2.2.0"}},
		"mongocodecv1": {"docs/mongodb.md", []string{"go.mongodb.org/mongo-driver@v1.13.1"}},
		"gormplugin":   {"adapters/gormplugin/README.md", []string{"gorm.io/gorm@v1.30.0", "gorm.io/driver/mysql@v1.5.7"}},
	} {
		t.Run(name, func(t *testing.T) {
			program := string(must(os.ReadFile("testdata/" + name + ".txt"))(t))
			for _, block := range goBlocks(t, "../"+c.page) {
				if strings.Contains(block, "mongocodecv1") == (name == "mongocodecv1") {
					program += block
				}
			}
			has := append(c.has, "github.com/stretchr/testify@v1.9.0")
			prepare := func(app string, run func(...string) string) {
				run("go", "mod", "edit", "-go", "1.24")
				run(append([]string{"go", "get"}, has...)...)
				require.NoError(t, os.WriteFile(filepath.Join(app, "main.go"), []byte(program), 0o600))
				require.NoError(t, os.WriteFile(filepath.Join(app, "common.go"), must(os.ReadFile("testdata/common.txt"))(t), 0o600))
			}
			fillCache(t, name, prepare)
			required := module + "@" + strings.TrimSpace(in(t, "../adapters/"+name)("go", "list", "-m", "-f", "{{.Version}}", module))

			installTwice(t, "adapters/"+name+"/"+version, func(app string, run func(...string) string) {
				prepare(app, run)
				run("go", "get", module+"/adapters/"+name+"@"+version)
				assert.Equal(t, "true "+known.Hex()+"\n", run("go", "run", "-mod=mod", "."))

				selected := strings.Fields(run("go", "list", "-m", "-f", "{{.Path}}@{{.Version}}", "all"))
				assert.Subset(t, selected, append(has, required))
				assert.Equal(t, "1.24\n", run("go", "list", "-m", "-f", "{{.GoVersion}}"))
			})
		})
	}
}

// The plugin uses internal/gormlink, and a user may upgrade the library alone.
func TestTheReleasedGORMPluginPassesItsTestsWithThisLibrary(t *testing.T) {
	const release, folder = "fcf22a4", "adapters/gormplugin"
	checkout, released := must(filepath.Abs(".."))(t), t.TempDir()
	archive := filepath.Join(t.TempDir(), "plugin.tar")
	in(t, checkout)("git", "archive", "--output", archive, release+":"+folder)

	run := in(t, released)
	run("tar", "-xf", archive)
	run("go", "mod", "edit", "-replace", module+"="+checkout)
	assert.Contains(t, run("go", "test", "-mod=mod", "-v", "."), "--- PASS: TestTheImportAloneKeepsABareKeyWhole")
}

// fillCache loads an application against the checkout, so that the machine's cache has
// every other module that it needs.
func fillCache(t *testing.T, adapter string, prepare func(app string, run func(...string) string)) {
	app, checkout, folder := t.TempDir(), must(filepath.Abs(".."))(t), "/adapters/"+adapter
	run := in(t, app)
	run("go", "mod", "init", "app")
	prepare(app, run)
	run("go", "mod", "edit", "-require", module+folder+"@v0.0.0", "-replace", module+folder+"="+checkout+folder, "-replace", module+"="+checkout)
	run("go", "list", "-mod=mod", "-deps", ".")
	run("go", "list", "-mod=mod", "-m", "all")
}
