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

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scanAll returns each run as line:digits.
func scanAll(t *testing.T, r io.Reader) (runs []string) {
	var s scanner
	s.found = func(digits []byte) error {
		runs = append(runs, fmt.Sprintf("%d:%s", s.line(), digits))
		return nil
	}
	require.NoError(t, s.scan(r))
	return runs
}

// scanCases maps text to its runs. In both, # is an ID, ~ is 22 digits and @ is a #.
var scanCases = map[string]string{
	"":                                   "",
	"#":                                  "1:#",
	`{"_id":{"$oid":"#"},"to":"#"}`:      "1:# 1:#",
	"Export\n\n_id;n\nObjectId(#);1\n":   "4:#",
	" id \n----\n \\x#\n\\\\x#\t0x#|0X#": "3:# 4:# 4:# 4:#",
	"#\r\n\r\n#\r#\n\r#":                 "1:# 3:# 4:# 6:#",
	`{"msg":"a:\t#\r\n#\r# t#"}`:         "1:# 1:# 1:#",
	"/users/#?a=#-#.json":                "1:# 1:# 1:#",
	"g# #g x# 00x# 0x0x# ## ":            "",
	"é# #ß":                              "1:# 1:#",
	"shard01_shard02_# #_thumb.jpg":      "1:# 1:#",
	"/q?f=%7B%22_id%22%3A%22#%22%7D ids=1%2C# %2522#%2522 %25252c#":   "1:# 1:# 1:# 1:#",
	`{"m":"\u003c#\u003e"} \x22#\x22 \f# \b# \042# \U0001f600# \n0x#`: "1:# 1:# 1:# 1:# 1:# 1:# 1:#",
	"\x1b[38:5:196m# \x1b[2A# \x1b[0x#":                               "1:# 1:# 1:#",
	`\u001b[32m# @033[32m# \x1B[1;31m# \033[0m# \e[m# ^[[0m#`:         "1:# 1:# 1:# 1:# 1:# 1:#",
	"a@012# a@089# a^I#":                "1:# 1:#",
	`100%# C:\# %20%#`:                  "1:# 1:# 1:#",
	`[32m# [a# %2g# %202020# \q# %22~0`: "1:a# 1:~0",
	`%da39a3ee5e6b4b0d3255bfef95601890afd80709 \u0022da39a3ee5e6b4b0d3255bfef95601890afd80709`: "",
	"«#» \u00a0#":                          "1:# 1:#",
	"用户#已删除 😀#":                            "1:# 1:#",
	"\x1b[36mid=\x1b[0m#\x1b[1;31m\x1b[K#": "1:# 1:#",
	"~ ~0\n#0 0x#00\n0x~ #000 0x#000":      "1:~ 1:~0 2:#0 2:#00 3:~",
	"da39a3ee5e6b4b0d3255bfef95601890afd80709 123e4567-e89b-12d3-a456-426614174000": "",
}

var expand = strings.NewReplacer("#", idA, "~", idA[:22], "@", "#").Replace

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

func TestScanAtEveryPlaceInAChunk(t *testing.T) {
	text := expand("\r\n\x1b[38;2;255;255;255m#\r\n%22~0\r\n#00000 #")
	for n := chunkSize - len(text); n <= chunkSize; n++ {
		got := scanAll(t, strings.NewReader(strings.Repeat("f", n)+text))
		require.Equal(t, expand("2:# 3:~0 4:#"), strings.Join(got, " "), n)
	}
}

var (
	lineEnd  = regexp.MustCompile(`\r\n|\r|\n`)
	word     = regexp.MustCompile(`[[:alnum:]]+`)
	onlyHex  = regexp.MustCompile(`^[[:xdigit:]]+$`)
	wordLead = regexp.MustCompile(strings.ReplaceAll(`(?:^|[^[:alnum:]]|%(?:25){0,2}H{2}|\\(?:[abefnrtv0xX]|xH{2}|uH{4}|UH{8})|[\\#][0-7]{3}|\^[IM]|`+
		`(?:\x1b|\\(?:u00|x)1[bB]|[\\#]033|\\e|\^\[)\[[0-9;:]*[[:alpha:]])(?:0[xX])?$`, "H", "[[:xdigit:]]"))
)

// plainText decodes UTF-16 if data has the mark, and otherwise takes it as Latin-1.
func plainText(data []byte) string {
	var text []rune
	order := map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian}[string(data[:min(2, len(data))])]
	for ; order != nil && len(data) >= 2; data = data[2:] {
		text = append(text, rune(order.Uint16(data)))
	}
	for ; order == nil && len(data) > 0; data = data[1:] {
		text = append(text, rune(data[0]))
	}
	return string(text)
}

// plainScan is the oracle: it splits the whole text, and looks at each word's end.
func plainScan(text string) (runs []string) {
	for i, line := range lineEnd.Split(text, -1) {
		for _, span := range word.FindAllStringIndex(line, -1) {
			for _, length := range []int{24, 22, 23, 25, 26} {
				start, end := span[1]-length, span[1]
				if start >= span[0] && onlyHex.MatchString(line[start:end]) && wordLead.MatchString(line[max(end-256, 0):start]) {
					runs = append(runs, fmt.Sprintf("%d:%s", i+1, line[start:end]))
					break
				}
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
		got := scanAll(t, strings.NewReader(string(data)))
		assert.Equal(t, plainScan(plainText(data)), got)
		assert.Equal(t, got, scanAll(t, iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(string(data))))))
	})
}
