// Command bench runs this folder's benchmarks in interleaved rounds, and prints
// the medians and their ratios as a Markdown table. Run it from interop:
//
//	go run ./bench [-rounds N] [-bench REGEXP] [-tags purego]
//	go run ./bench -startup
//	go run ./bench -inspect MEGABYTES
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// peers are the contestants that do the same job. Any other is context.
var peers = []string{"xid", "driver", "mgo", "hex", "slices"}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *rounds < 1 {
		return fmt.Errorf("-rounds is %d, want at least 1", *rounds)
	}
	dir, err := os.MkdirTemp("", "objectid-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if *startup {
		return compareStartup(dir)
	}
	if *inspect > 0 {
		return compareInspect(dir)
	}
	return compareSpeed(dir)
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+)/(\w+)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`)

func compareSpeed(dir string) error {
	binary := filepath.Join(dir, "bench.test")
	if _, err := output(exec.Command("go", "test", "-c", "-tags", *tags, "-o", binary, "./bench")); err != nil {
		return err
	}
	var operations []string
	times := map[string]samples{}
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		out, err := output(exec.Command(binary, "-test.run=^$", "-test.benchtime=100ms", "-test.bench="+*pattern))
		if err != nil {
			return err
		}
		for _, match := range resultLine.FindAllStringSubmatch(out, -1) {
			operation := match[1]
			if times[operation] == nil {
				operations, times[operation] = append(operations, operation), samples{}
			}
			if err := times[operation].add(match[2], match[3]); err != nil {
				return err
			}
		}
	}
	fmt.Println("| operation | ours, ns | others, ns | ratio | target |\n|---|--:|---|--:|---|")
	for _, operation := range operations {
		fmt.Println(row(operation, times[operation]))
	}
	return nil
}

func row(operation string, times samples) string {
	var names, others []string
	for name := range times {
		if name != "ours" {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(times.median(a), times.median(b)) })
	for _, name := range names {
		others = append(others, fmt.Sprintf("%s %.1f", name, times.median(name)))
	}
	ours, ratio, verdict := times.median("ours"), "", ""
	if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(peers, name) }); i >= 0 {
		share := ours / times.median(names[i])
		ratio = fmt.Sprintf("%.3f", share)
		verdict = judge(share, targets[operation])
	}
	if times["floor"] != nil {
		share := ours / times.median("floor")
		ratio += fmt.Sprintf(" (%.2f of the floor)", share)
		if floorVerdict := judge(share, targets[operation+"/floor"]); floorVerdict != "" {
			verdict += " (" + floorVerdict + ")"
		}
	}
	return fmt.Sprintf("| %s | %.1f | %s | %s | %s |", operation, ours, strings.Join(others, ", "), ratio, verdict)
}
