package main

import (
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
)

var (
	rounds  = flag.Int("rounds", 21, "how many times to run each benchmark")
	pattern = flag.String("bench", ".", "which benchmarks to run")
	tags    = flag.String("tags", "", "build tags")
	startup = flag.Bool("startup", false, "measure import and first use instead")
	inspect = flag.Int("inspect", 0, "measure the command beside grep instead, on logs of this many megabytes")
)

// targets are the most that ours may take, as a share of the fastest peer's time
// or the floor's.
var targets = map[string]float64{
	"New": 0.22, "New/floor": 1.25, "NewQuiet": 0.75, "NewOnTwo": 0.45, "Fill1000": 0.02,
	"Parse": 0.45, "ParseBad": 3, "UnmarshalText": 0.60, "AppendText": 0.55, "Hex": 0.80, "Sprintf": 1,
	"Compare": 0.60, "SortDay": 0.18, "SortReversed": 1, "SortButOne/late": 1, "SortButOne/early": 1, "SortButOne/near": 1,
	"CodecDecode": 1.10, "CodecEncode": 1.15, "inspect": 1.5,
}

// judge says nothing of a build with tags, since the targets are the default build's.
func judge(share, target float64) string {
	switch {
	case target == 0 || *tags != "":
		return ""
	case share <= target:
		return fmt.Sprintf("%.2f, met", target)
	}
	return fmt.Sprintf("%.2f, missed", target)
}

// samples holds repeated measurements by name.
type samples map[string][]float64

func (s samples) add(name, number string) error {
	value, err := strconv.ParseFloat(number, 64)
	s[name] = append(s[name], value)
	return err
}

func (s samples) median(name string) float64 {
	sorted := slices.Sorted(slices.Values(s[name]))
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return string(out), nil
}
