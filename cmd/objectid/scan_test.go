package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scanAll returns each run as line:digits.
func scanAll(t *testing.T, r io.Reader) (runs []string) {
	require.NoError(t, scan(r, func(digits []byte, line int64) error {
		runs = append(runs, fmt.Sprintf("%d:%s", line, digits))
		return nil
	}))
	return runs
}

// scanCases maps text to its runs. In both, # is an ID and ~ is 22 digits.
var scanCases = map[string]string{
	"":                                     "",
	"#":                                    "1:#",
	`{"_id":{"$oid":"#"},"to":"#"}`:        "1:# 1:#",
	"Export\n\n_id;n\nObjectId(#);1\n":     "4:#",
	" id \n----\n \\x#\n\\\\x#\t0x#|0X#":   "3:# 4:# 4:# 4:#",
	"#\r\n\r\n#\r#\n\r#":                   "1:# 3:# 4:# 6:#",
	`{"msg":"a:\t#\r\n#\r# t#"}`:           "1:# 1:# 1:#",
	"/users/#?a=#-#.json":                  "1:# 1:# 1:#",
	"g# #g x# _# #_ 00x# 0x0x# é# #ß ## ":  "",
	"«#» \u00a0#":                          "1:# 1:#",
	"用户#已删除 😀#":                            "1:# 1:#",
	"\x1b[36mid=\x1b[0m#\x1b[1;31m\x1b[K#": "1:# 1:#",
	"~ ~0\n#0 0x#00\n0x~ #000 0x#000":      "1:~ 1:~0 2:#0 2:#00 3:~",
	"da39a3ee5e6b4b0d3255bfef95601890afd80709 123e4567-e89b-12d3-a456-426614174000": "",
}

var expand = strings.NewReplacer("#", idA, "~", idA[:22]).Replace

// encodings returns text in each encoding that can hold it.
func encodings(text string) map[string]string {
	all := map[string]string{"UTF-8": text, "UTF-8 with a mark": "\uFEFF" + text}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		var b []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			b = order.AppendUint16(b, unit)
		}
		all["UTF-16 "+order.String()] = string(b)
	}
	var latin1 []byte
	for _, c := range text {
		if c > 0xff {
			return all
		}
		latin1 = append(latin1, byte(c))
	}
	all["Latin-1"] = string(latin1)
	return all
}

func TestScan(t *testing.T) {
	for text, want := range scanCases {
		for name, encoded := range encodings(expand(text)) {
			for _, r := range []io.Reader{strings.NewReader(encoded), iotest.OneByteReader(strings.NewReader(encoded))} {
				assert.Equal(t, expand(want), strings.Join(scanAll(t, r), " "), "%q in %s", text, name)
			}
		}
	}
}

var (
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]?`)
	lineEnd    = regexp.MustCompile(`\r\n|\r|\n`)
	plainWord  = regexp.MustCompile(`\\?[\w\p{Ll}\p{Lu}]+`)
	plainRun   = regexp.MustCompile(`^(?:\\[xXnrt]|\\?0[xX]|\\?)([[:xdigit:]]{22,26})$`)
)

// plainScan is the oracle: it decodes everything, then splits it.
func plainScan(data []byte) (runs []string) {
	var text []rune
	order := map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian}[string(data[:min(2, len(data))])]
	for ; order != nil && len(data) >= 2; data = data[2:] {
		text = append(text, rune(order.Uint16(data)))
	}
	for order == nil && len(data) > 0 {
		c, size := utf8.DecodeRune(data)
		if size == 1 {
			c = rune(data[0])
		}
		text, data = append(text, c), data[size:]
	}
	for i, line := range lineEnd.Split(colourCode.ReplaceAllString(string(text), " "), -1) {
		for _, word := range plainWord.FindAllString(line, -1) {
			if match := plainRun.FindStringSubmatch(word); match != nil {
				runs = append(runs, fmt.Sprintf("%d:%s", i+1, match[1]))
			}
		}
	}
	return runs
}

func FuzzScanner(f *testing.F) {
	for text := range scanCases {
		for _, encoded := range encodings(expand(text)) {
			f.Add([]byte(encoded))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.Equal(t, plainScan(data), scanAll(t, strings.NewReader(string(data))))
	})
}

// BenchmarkInspect reads a log with an ID in every 100 bytes, as one line.
func BenchmarkInspect(b *testing.B) {
	entry := fmt.Sprintf("%-100s", `2024-01-31T08:00:00Z INFO request served user="`+idA+`" status=200`)
	for _, megabytes := range []int{10, 100} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			log := strings.Repeat(entry, megabytes*10_000)
			b.SetBytes(int64(len(log)))
			for b.Loop() {
				status, _ := runWith(strings.NewReader(log), io.Discard, "inspect")
				require.Zero(b, status)
			}
		})
	}
}
