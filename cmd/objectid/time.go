package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const timeHelp = `A time is 2024-01-31, "2024-01-31 08:00[:00]", 2024-01-31T08:00:00+01:00,
"2024-01-31 08:00:00 +0100 CET" as Go prints it, Unix seconds, now, or relative,
such as now-90m, now-2h or now-7d. IDs hold whole seconds, so a fraction is dropped.

A time without an offset is in UTC, unless -tz names an IANA zone, such as
Europe/Paris, or local.
`

// dashlessLayouts are dates that could also be read as Unix seconds.
var dashlessLayouts = []string{"2006", "200601", "060102", "200601021504", "20060102150405"}

// finerUnits names the unit of a Unix time by how many digits it has, and says how
// many of them are a fraction of a second.
var finerUnits = map[int]struct {
	name     string
	fraction int
}{12: {"milliseconds", 3}, 13: {"milliseconds", 3}, 16: {"microseconds", 6}, 19: {"nanoseconds", 9}}

var (
	dayOrMonth = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d`)
	unixTime   = regexp.MustCompile(`^(?:-?\d+|\d{9,10}\.\d+)$`)
	duration   = regexp.MustCompile(`^[-+](?:\d+[dhms])+$`)
	amount     = regexp.MustCompile(`\d+[dhms]`)

	errOutOfRange = errors.New("outside the years 1970-2106 that an ID holds (1970-01-01T00:00:00Z to 2106-02-07T06:28:15Z)")
)

// timeArgument is parseTime with a warning for a number that may be meant as a date
// and an hour. Scripts pass such numbers as seconds, so they are not refused.
func (a *app) timeArgument(s string, zone *time.Location) (time.Time, error) {
	t, err := parseTime(s, a.now, zone)
	if s = strings.TrimSpace(s); err == nil && len(s) == len("2024013108") && isDate(s, "2006010215") {
		a.warnf("warning: %s is read as Unix seconds, which is %s; write a date with dashes", s, showTime(t, zone))
	}
	return t, err
}

// parseTime returns a whole second, in UTC, that an ID can hold.
func parseTime(s string, now time.Time, zone *time.Location) (time.Time, error) {
	t, err := readTime(strings.TrimSpace(s), now, zone)
	if err == nil && (t.Unix() < 0 || t.Unix() > math.MaxUint32) {
		err = errOutOfRange
	}
	if err != nil {
		return time.Time{}, fmt.Errorf(`bad time %.60q: %w; write it like 2024-01-31, "2024-01-31 08:00" or 2024-01-31T08:00:00+01:00`, s, err)
	}
	return time.Unix(t.Unix(), 0).UTC(), nil
}

func readTime(s string, now time.Time, zone *time.Location) (time.Time, error) {
	switch {
	case strings.HasPrefix(strings.ToLower(s), "now"):
		return readRelative(s[len("now"):], now)
	case duration.MatchString("-" + strings.TrimPrefix(s, "-")):
		return time.Time{}, fmt.Errorf("a length of time: for that long ago, use now-%.60s", strings.TrimPrefix(s, "-"))
	case unixTime.MatchString(s):
		seconds, _, _ := strings.Cut(s, ".")
		return readUnix(seconds)
	case dayOrMonth.MatchString(s):
		return time.Time{}, errors.New("ambiguous: the order of day and month differs by country")
	}
	return readCalendar(strings.ToUpper(s), zone)
}

// readRelative reads what follows "now". The units must be in lower case, because
// other tools take M for months.
func readRelative(s string, now time.Time) (time.Time, error) {
	if s != "" && !duration.MatchString(s) {
		return time.Time{}, errors.New("not a known form: a relative time is like now-7d or now-1h30m, in the units d, h, m and s")
	}
	units := map[byte]time.Duration{'d': day, 'h': time.Hour, 'm': time.Minute, 's': time.Second}
	for _, part := range amount.FindAllString(s, -1) {
		unit := units[part[len(part)-1]]
		n, err := strconv.ParseInt(s[:1]+part[:len(part)-1], 10, 64)
		if err != nil || time.Duration(n)*unit/unit != time.Duration(n) { // overflow
			return time.Time{}, errOutOfRange
		}
		now = now.Add(time.Duration(n) * unit)
	}
	return now, nil
}

func readUnix(s string) (time.Time, error) {
	// Eight digits may be a date in any order. As seconds, they end before 1974.
	if isDate(s, dashlessLayouts...) || len(s) == len("20240131") && s[0] != '-' {
		return time.Time{}, errors.New("ambiguous: it could be a date or Unix seconds")
	}
	n, err := strconv.ParseInt(s, 10, 64)
	if err == nil && 0 <= n && n <= math.MaxUint32 {
		return time.Unix(n, 0), nil
	}
	if unit, ok := finerUnits[len(s)]; ok && n > 0 {
		return time.Time{}, fmt.Errorf("looks like %s, want Unix seconds such as %s", unit.name, s[:len(s)-unit.fraction])
	}
	return time.Time{}, errOutOfRange
}

// isDate reports whether s is a date in the years of an ID, in one of the layouts.
func isDate(s string, layouts ...string) bool {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, s); err == nil && 1970 <= t.Year() && t.Year() <= 2106 {
			return true
		}
	}
	return false
}
