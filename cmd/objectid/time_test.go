package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestParseTime(t *testing.T) {
	for s, want := range map[string]string{
		"2024-01-31":                    "2024-01-31T00:00:00Z",
		" 2024-01-31 8:00\n":            "2024-01-31T08:00:00Z",
		"2024-01-31 08:00:09":           "2024-01-31T08:00:09Z",
		"2024-01-31T08:00":              "2024-01-31T08:00:00Z",
		"2024-01-31t08:00:09.999z":      "2024-01-31T08:00:09Z",
		"2024-01-31T08:00:00+05:30":     "2024-01-31T02:30:00Z",
		"2024-01-31 23:00 -02:00":       "2024-02-01T01:00:00Z",
		"1969-12-31T23:00:00-01:00":     "1970-01-01T00:00:00Z",
		"2024-01-31 08:00:30+01":        "2024-01-31T07:00:30Z",
		"2024-01-31 08:00:30 -0130":     "2024-01-31T09:30:30Z",
		"2024-01-31 08:00:30 UTC":       "2024-01-31T08:00:30Z",
		"2024-01-31 08:00:30 +0000 UTC": "2024-01-31T08:00:30Z",
		"1706688000.5":                  "2024-01-31T08:00:00Z",
		"0":                             "1970-01-01T00:00:00Z",
		"86400":                         "1970-01-02T00:00:00Z",
		"1706688000":                    "2024-01-31T08:00:00Z",
		"4294967295":                    "2106-02-07T06:28:15Z",
		"Now":                           "2024-02-01T00:00:00Z",
	} {
		got, err := parseTime(s, testNow)
		assert.NoError(t, err)
		assert.Equal(t, want, got.Format(time.RFC3339), s)
	}
}

func TestBadTimes(t *testing.T) {
	for cause, inputs := range map[string][]string{
		"order of day and month":                              {"01/02/2024", "1.2.2024", "01-02-24", "01/02/2024 08:00"},
		"a date or Unix seconds":                              {"20240131", "31012024", "20241331", "2024", "202401", "240131", "202401310800", "20240131080000"},
		"milliseconds, want Unix seconds such as 1706688000;": {"1706688000123"},
		"milliseconds, want Unix seconds such as 999999999;":  {"999999999123"},
		"microseconds, want Unix seconds such as 1706688000;": {"1706688000123456"},
		"nanoseconds, want Unix seconds such as 1706688000;":  {"1706688000123456789"},
		"1970-2106":          {"1969-12-31", "2107-01-01", "2106-02-07 06:28:16", "1970-01-01T00:00:00+01:00", "-1", "4294967296", "99999999999999999999999"},
		"day out of range":   {"2023-02-29"},
		"month out of range": {"2024-31-01"},
		"hour out of range":  {"2024-01-31 24:00"},
		"not a known form":   {"", "yesterday", "2024/01/31", "2024-01-31-08:00", "2024-01-31 08:00 CET", "2024-01-31T08:00:00+24:60", "1.5", "2024-01-31 08:00+01:00Z"},
	} {
		for _, s := range inputs {
			_, err := parseTime(s, testNow)
			assert.ErrorContains(t, err, cause, s)
			assert.ErrorContains(t, err, "write it like 2024-01-31", s)
		}
	}
}
