package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

// probe is a program that times its first ID. It takes an import and a call.
const probe = `package main

import (
	"fmt"
	"time"
	%s
)

func main() {
	start := time.Now()
	id := %s
	fmt.Println("first use", time.Since(start).Nanoseconds(), len(id))
}
`

var libraries = []struct{ name, path, call string }{
	{"ours", `"github.com/objectid/objectid"`, "objectid.New()"},
	{"xid", `"github.com/rs/xid"`, "xid.New()"},
	{"driver", `"go.mongodb.org/mongo-driver/v2/bson"`, "bson.NewObjectID()"},
	{"mgo", `"gopkg.in/mgo.v2/bson"`, "bson.NewObjectId()"},
}

var (
	initLine     = regexp.MustCompile(`(?m)^init (\S+) @[\d.]+ ms, ([\d.]+) ms clock`)
	firstUseLine = regexp.MustCompile(`(?m)^first use (\d+)`)
)

// BenchmarkStartup shows what each library adds to the start of a small program.
func BenchmarkStartup(b *testing.B) {
	none := startProbe(b, "", `""`)
	for _, library := range libraries {
		with := startProbe(b, library.path, library.call)
		var added float64
		for name, ns := range with.inits {
			if _, inBoth := none.inits[name]; !inBoth {
				added += ns
			}
		}
		report(b, library.name, map[string]float64{"init-ns": added, "first-ID-ns": with.firstID, "binary-B": with.size - none.size})
	}
}

// A probeRun holds the figures of one run of the probe, in nanoseconds and bytes.
type probeRun struct {
	inits         map[string]float64 // by package
	firstID, size float64
}

func startProbe(b *testing.B, path, call string) probeRun {
	binary := filepath.Join(b.TempDir(), "probe")
	check(b, os.WriteFile(binary+".go", fmt.Appendf(nil, probe, path, call), 0o600))
	output(b, exec.Command("go", "build", "-o", binary, binary+".go"))
	info, err := os.Stat(binary)
	check(b, err)

	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	out := output(b, cmd)
	s := probeRun{map[string]float64{}, number(b, firstUseLine.FindStringSubmatch(out)[1]), float64(info.Size())}
	for _, match := range initLine.FindAllStringSubmatch(out, -1) {
		s.inits[match[1]] = number(b, match[2]) * 1e6
	}
	return s
}

func number(b *testing.B, s string) float64 {
	n, err := strconv.ParseFloat(s, 64)
	check(b, err)
	return n
}
