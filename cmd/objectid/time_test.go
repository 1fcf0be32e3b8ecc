package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseTime(t *testing.T) {
	for s, want := range map[string]string{
		"2024-01-31":                     "2024-01-31T00:00:00Z",
		" 2024-01-31 8:00\n":             "2024-01-31T08:00:00Z",
		"2024-01-31 08:00:09":            "2024-01-31T08:00:09Z",
		"2024-01-31T08:00":               "2024-01-31T08:00:00Z",
		"2024-01-31t08:00:09.999z":       "2024-01-31T08:00:09Z",
		"2024-01-31T08:00:00+05:30":      "2024-01-31T02:30:00Z",
		"2024-01-31 23:00 -02:00":        "2024-02-01T01:00:00Z",
		"1969-12-31T23:00:00-01:00":      "1970-01-01T00:00:00Z",
		"2024-01-31 08:00:30+01":         "2024-01-31T07:00:30Z",
		"2024-01-31 08:00:30 -0130":      "2024-01-31T09:30:30Z",
		"2024-01-31 08:00:30 UTC":        "2024-01-31T08:00:30Z",
		"2024-01-31 08:00:30 +0000 UTC":  "2024-01-31T08:00:30Z",
		"1706688000.5":                   "2024-01-31T08:00:00Z",
		"0":                              "1970-01-01T00:00:00Z",
		"86400":                          "1970-01-02T00:00:00Z",
		"1706688000":                     "2024-01-31T08:00:00Z",
		"4294967295":                     "2106-02-07T06:28:15Z",
		"now-2h":                         "2024-01-31T22:00:00Z",
		"NOW-7d":                         "2024-01-25T00:00:00Z",
		"now-1d1h30m5s":                  "2024-01-30T22:29:55Z",
		"now+090m":                       "2024-02-01T01:30:00Z",
		"2024-01-31Z":                    "2024-01-31T00:00:00Z",
		"2024-01-31 +0000 UTC":           "2024-01-31T00:00:00Z",
		"2024-01-31  08:00:30,5  +23:59": "2024-01-30T08:01:30Z",
		"2024-01-31 08:00:30 +0100 CET":  "2024-01-31T07:00:30Z",
		"Now":                            "2024-02-01T00:00:00Z",
	} {
		got, err := parseTime(s, testNow, time.UTC)
		assert.NoError(t, err)
		assert.Equal(t, want, got.Format(time.RFC3339), s)
	}
}

func TestTimesAsGoPrintsThem(t *testing.T) {
	zones := []*time.Location{time.UTC, time.FixedZone("", -90*60), time.FixedZone("UTC+8", 8*60*60)}
	for _, name := range []string{"Europe/Paris", "Europe/London", "America/St_Johns", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Guam"} {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		zones = append(zones, zone)
	}
	want, ignored := time.Date(2024, 1, 31, 7, 0, 30, 0, time.UTC), time.FixedZone("", 5*60*60)
	for _, zone := range zones {
		for _, fraction := range []time.Duration{0, time.Second / 2, time.Second - 1} {
			for _, monotonic := range []string{"", " m=+0.1", " m=-3600.000012345"} {
				s := want.Add(fraction).In(zone).String() + monotonic
				got, err := parseTime(s, testNow, ignored)
				assert.NoError(t, err)
				assert.Equal(t, want, got, s)
			}
		}
	}

	now := time.Now()
	got, err := parseTime(now.String(), testNow, ignored)
	require.NoError(t, err)
	assert.Equal(t, now.Unix(), got.Unix())
}

func TestBadTimes(t *testing.T) {
	for cause, inputs := range map[string][]string{
		"order of day and month":                              {"01/02/2024", "1.2.2024", "01-02-24", "01/02/2024 08:00"},
		"a date or Unix seconds":                              {"20240131", "31012024", "20241331", "2024", "202401", "240131", "202401310800", "20240131080000"},
		"milliseconds, want Unix seconds such as 1706688000;": {"1706688000123"},
		"milliseconds, want Unix seconds such as 999999999;":  {"999999999123"},
		"microseconds, want Unix seconds such as 1706688000;": {"1706688000123456"},
		"nanoseconds, want Unix seconds such as 1706688000;":  {"1706688000123456789"},
		"1970-2106": {"1969-12-31", "2107-01-01", "2106-02-07 06:28:16", "1970-01-01T00:00:00+01:00", "-1", "4294967296", "99999999999999999999999",
			"now-30000d", "now+40000d", "now-213504d", "now-99999999999999999999s"},
		"use now-1h;":                {"1h", "-1h", " 1h "},
		"use now-7d12h;":             {"7d12h"},
		"in the units d, h, m and s": {"now-1M", "now-1y", "now-2", "now-", "now2h", "now-1.5h", "now--2h", "now-2h+1m", "nowadays"},
		"day out of range":           {"2023-02-29", "2023-02-29 08:00:30 +0100 CET"},
		"month out of range":         {"2024-31-01"},
		"hour out of range":          {"2024-01-31 24:00"},
		"minute out of range":        {"2024-01-31 08:60Z"},
		"second out of range":        {"2024-01-31 08:00:60+01"},
		"no such offset":             {"2024-01-31T08:00+24:00", "2024-01-31T08:00-24", "2024-01-31T08:00+01:60", "2024-01-31 08:00:30 +2500 CET"},
		"name the zone with -tz":     {"2024-01-31 08:00 CET", "2024-01-31 08:00:30 Europe/Paris", "2024-01-31 08:00 GMT+1"},
		"a time of day or an offset": {"2024-01-31-08:00", "2024-01-31 +01"},
		"not a known form": {"", "yesterday", "2024/01/31", "1.5", "2024-01-31 08", "2024-01-31 08:00.5", "2024-01-31 08:00+01:00Z", "2024-01-31 08:00 PM",
			"2024-01-31 08:00:30 +0100 PM", "2024-01-31 08:00:30 +0100 2024-02-01", "2024-01-31 08:00:30 +0100 CET tomorrow"},
	} {
		for _, s := range inputs {
			_, err := parseTime(s, testNow, time.UTC)
			assert.ErrorContains(t, err, cause, s)
			assert.ErrorContains(t, err, "write it like 2024-01-31", s)
		}
	}
}

func TestTimesInAZone(t *testing.T) {
	for _, c := range []struct{ zone, time, want string }{
		{"Europe/Paris", "2024-01-31", "2024-01-30T23:00:00Z"},
		{"Europe/Paris", "2024-07-31 08:00", "2024-07-31T06:00:00Z"},
		{"Europe/Paris", "2024-07-31 08:00Z", "2024-07-31T08:00:00Z"},
		{"Europe/Paris", "2024-07-31 UTC", "2024-07-31T00:00:00Z"},
		{"Europe/Paris", "1706688000", "2024-01-31T08:00:00Z"},
		{"Europe/Paris", "2024-03-31 01:59:59", "2024-03-31T00:59:59Z"},
		{"Europe/Paris", "2024-03-31 02:00", "Europe/Paris skip it"},
		{"Europe/Paris", "2024-03-31 03:00", "2024-03-31T01:00:00Z"},
		{"Europe/Paris", "2024-10-27 01:59:59", "2024-10-26T23:59:59Z"},
		{"Europe/Paris", "2024-10-27 02:00", "at 2024-10-27T02:00:00+02:00 and at 2024-10-27T02:00:00+01:00"},
		{"Europe/Paris", "2024-10-27 02:30+01", "2024-10-27T01:30:00Z"},
		{"Europe/Paris", "2024-10-27 03:00", "2024-10-27T02:00:00Z"},
		{"America/Los_Angeles", "2024-11-03 01:30", "repeat it"},
		{"America/Sao_Paulo", "2018-11-04", "skip it"},
		{"Australia/Lord_Howe", "2024-04-07 01:45", "repeat it"},
		{"Pacific/Apia", "2011-12-30 12:00", "skip it"},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		if got, err := parseTime(c.time, testNow, zone); err != nil {
			assert.ErrorContains(t, err, c.want, c)
		} else {
			assert.Equal(t, c.want, got.Format(time.RFC3339), c)
		}
	}
}
