package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const timeHelp = `A time is 2024-01-31, "2024-01-31 08:00[:00]", 2024-01-31T08:00:00+01:00, Unix
seconds or now. It is in UTC unless it has an offset. IDs hold whole seconds, so
a fraction is dropped.
`

var (
	calendarTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)` +
		`(?:[T ](\d\d?:\d\d)(:\d\d(?:\.\d+)?)?` + // the time of day
		`(?: ?([+-](?:[01]\d|2[0-3]))(?::?([0-5]\d))?)?)?$`) // the offset
	utcSuffix  = regexp.MustCompile(`(?: \+0000 UTC| ?UTC|Z)$`)
	dayOrMonth = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d`)
	unixTime   = regexp.MustCompile(`^(?:-?\d+|\d{9,10}\.\d+)$`)

	errOutOfRange = errors.New("outside the years 1970-2106 that an ID holds (1970-01-01T00:00:00Z to 2106-02-07T06:28:15Z)")
)

// parseTime returns a time, in UTC, that an ID can hold.
func parseTime(s string, now time.Time) (time.Time, error) {
	t, err := readTime(strings.ToUpper(strings.TrimSpace(s)), now)
	if err == nil && (t.Unix() < 0 || t.Unix() > math.MaxUint32) {
		err = errOutOfRange
	}
	if err != nil {
		return time.Time{}, fmt.Errorf(`bad time %.40q: %w; write it like 2024-01-31, "2024-01-31 08:00" or 2024-01-31T08:00:00+01:00`, s, err)
	}
	return t.UTC(), nil
}

func readTime(s string, now time.Time) (time.Time, error) {
	switch {
	case s == "NOW":
		return now, nil
	case unixTime.MatchString(s):
		seconds, _, _ := strings.Cut(s, ".")
		return readUnix(seconds)
	case dayOrMonth.MatchString(s):
		return time.Time{}, errors.New("ambiguous: the order of day and month differs by country")
	}
	local := utcSuffix.ReplaceAllString(s, "")
	part := calendarTime.FindStringSubmatch(local)
	if part == nil || local != s && part[4] != "" {
		return time.Time{}, errors.New("not a known form")
	}
	offset := cmp.Or(part[4], "+00") + ":" + cmp.Or(part[5], "00")
	t, err := time.Parse(time.RFC3339, part[1]+"T"+cmp.Or(part[2], "00:00")+cmp.Or(part[3], ":00")+offset)
	var parseErr *time.ParseError
	if errors.As(err, &parseErr) {
		err = errors.New("no such date or time" + parseErr.Message)
	}
	return t, err
}

func readUnix(s string) (time.Time, error) {
	if looksLikeDate(s) {
		return time.Time{}, errors.New("ambiguous: it could be a date or Unix seconds")
	}
	n, err := strconv.ParseInt(s, 10, 64)
	if err == nil && 0 <= n && n <= math.MaxUint32 {
		return time.Unix(n, 0), nil
	}
	if unit := map[int]string{12: "milli", 13: "milli", 16: "micro", 19: "nano"}[len(s)]; unit != "" && n > 0 {
		return time.Time{}, fmt.Errorf("looks like %sseconds, want Unix seconds such as %s", unit, s[:len(s)-(len(s)-9)/3*3])
	}
	return time.Time{}, errOutOfRange
}

// looksLikeDate reports whether a number may be a date without its dashes. As Unix
// seconds, the short ones would all fall before 1974.
func looksLikeDate(s string) bool {
	for _, layout := range []string{"2006", "200601", "060102", "200601021504", "20060102150405"} {
		if t, err := time.Parse(layout, s); err == nil && 1970 <= t.Year() && t.Year() <= 2106 {
			return true
		}
	}
	return len(s) == 8 && s[0] != '-' // in any order of fields, or mistyped
}
