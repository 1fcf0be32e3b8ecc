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
	initLine     = regexp.MustCompile(`(?m)^init \S+ @[\d.]+ ms, ([\d.]+) ms clock`)
	firstUseLine = regexp.MustCompile(`(?m)^first use (\d+)`)
)

// BenchmarkStartup shows what each library adds to the start of a small program.
func BenchmarkStartup(b *testing.B) {
	none := startProbe(b, "", `""`)
	for _, library := range libraries {
		figures := startProbe(b, library.path, library.call)
		for unit := range figures {
			figures[unit] -= none[unit]
		}
		report(b, library.name, figures)
	}
}

// startProbe builds the probe, runs it, and returns its figures by their units.
func startProbe(b *testing.B, path, call string) map[string]float64 {
	binary := filepath.Join(b.TempDir(), "probe")
	check(b, os.WriteFile(binary+".go", fmt.Appendf(nil, probe, path, call), 0o600))
	output(b, exec.Command("go", "build", "-o", binary, binary+".go"))
	info, err := os.Stat(binary)
	check(b, err)

	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	out := output(b, cmd)
	return map[string]float64{
		"init-ns":     sum(initLine, out) * 1e6,
		"first-ID-ns": sum(firstUseLine, out),
		"binary-B":    float64(info.Size()),
	}
}

// sum adds up the numbers that a pattern finds.
func sum(pattern *regexp.Regexp, text string) (total float64) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.ParseFloat(match[1], 64) // the patterns admit only numbers
		total += number
	}
	return total
}
