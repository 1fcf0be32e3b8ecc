package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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
	{"no library", "", `""`},
	{"ours", `"github.com/objectid/objectid"`, "objectid.New()"},
	{"xid", `"github.com/rs/xid"`, "xid.New()"},
	{"driver", `"go.mongodb.org/mongo-driver/v2/bson"`, "bson.NewObjectID()"},
	{"mgo", `"gopkg.in/mgo.v2/bson"`, "bson.NewObjectId()"},
}

var (
	initLine     = regexp.MustCompile(`(?m)^init \S+ @[\d.]+ ms, ([\d.]+) ms clock`)
	firstUseLine = regexp.MustCompile(`(?m)^first use (\d+)`)
)

// compareStartup prints what each library adds to the start of a small program.
func compareStartup(dir string) error {
	for _, library := range libraries {
		binary := filepath.Join(dir, library.name)
		if err := os.WriteFile(binary+".go", fmt.Appendf(nil, probe, library.path, library.call), 0o600); err != nil {
			return err
		}
		if _, err := output(exec.Command("go", "build", "-tags", *tags, "-o", binary, binary+".go")); err != nil {
			return err
		}
	}

	inits, firstUses := samples{}, samples{}
	for range *rounds {
		for _, library := range libraries {
			cmd := exec.Command(filepath.Join(dir, library.name))
			cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
			out, err := output(cmd)
			if err != nil {
				return err
			}
			total := 0.0
			for _, match := range initLine.FindAllStringSubmatch(out, -1) {
				ms, _ := strconv.ParseFloat(match[1], 64) // the pattern admits only numbers
				total += ms
			}
			inits[library.name] = append(inits[library.name], total)
			if err := firstUses.add(library.name, firstUseLine.FindStringSubmatch(out)[1]); err != nil {
				return err
			}
		}
	}

	fmt.Println("| library | all `init` functions, µs | first ID, µs | binary, KiB |\n|---|--:|--:|--:|")
	for _, library := range libraries {
		info, err := os.Stat(filepath.Join(dir, library.name))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f | %.1f | %d |\n", library.name,
			inits.median(library.name)*1000, firstUses.median(library.name)/1000, info.Size()>>10)
	}
	return nil
}
