// Command table reads the output of many rounds of the benchmarks, and prints a line for
// each row: our median, the fastest peer's, their ratio, and the other peers' medians.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

var (
	// A result has a row, a contestant, a count of runs, and figures with their units.
	result = regexp.MustCompile(`^Benchmark(\S+)/lib=(\w+)\S*\s+\d+\s(.*)`)
	figure = regexp.MustCompile(`(-?[\d.]+) (\S+)`)
)

// A row holds each contestant's figures, one for each round.
type row struct {
	name    string
	figures map[string][]float64
}

func main() {
	if err := summarize(os.Stdout, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

func summarize(w io.Writer, results io.Reader) error {
	rows, err := read(results)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errors.New("no benchmark ran")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "row\tours, ns\tfastest peer, ns\tratio\tother peers, ns") // Flush reports a failure
	for _, r := range rows {
		_, _ = fmt.Fprintln(table, r)
	}
	return table.Flush()
}

// read returns the rows in the order of their first results.
func read(results io.Reader) (rows []row, err error) {
	lines := bufio.NewScanner(results)
	for lines.Scan() {
		parts := result.FindStringSubmatch(lines.Text())
		if parts == nil {
			continue
		}
		for _, f := range figure.FindAllStringSubmatch(parts[3], -1) {
			name, lib, unit := parts[1], parts[2], f[2]
			if unit != "ns/op" {
				name += "/" + unit
			}
			value, err := strconv.ParseFloat(f[1], 64)
			if err != nil {
				return nil, err
			}
			at := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
			if at < 0 {
				at, rows = len(rows), append(rows, row{name, map[string][]float64{}})
			}
			rows[at].figures[lib] = append(rows[at].figures[lib], value)
		}
	}
	return rows, lines.Err()
}

// String returns the row's cells, with tabs between them.
func (r row) String() string {
	peers := slices.DeleteFunc(slices.Sorted(maps.Keys(r.figures)), func(lib string) bool { return lib == "ours" })
	slices.SortStableFunc(peers, func(a, b string) int { return cmp.Compare(r.median(a), r.median(b)) })
	ours := r.median("ours")
	if len(peers) == 0 {
		return fmt.Sprintf("%s\t%s\t-\t-\t", r.name, rounded(ours))
	}
	var cells []string
	for _, lib := range peers {
		cells = append(cells, lib+" "+rounded(r.median(lib)))
	}
	return fmt.Sprintf("%s\t%s\t%s\t%.2f\t%s", r.name, rounded(ours), cells[0], ours/r.median(peers[0]), strings.Join(cells[1:], ", "))
}

// median is 0 for a contestant with no figure, since go test leaves out a figure of 0.
func (r row) median(lib string) float64 {
	sorted := slices.Sorted(slices.Values(r.figures[lib]))
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func rounded(figure float64) string {
	if figure < 100 {
		return fmt.Sprintf("%.1f", figure)
	}
	return fmt.Sprintf("%.0f", figure)
}
