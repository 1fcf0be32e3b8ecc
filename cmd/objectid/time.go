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

const timeHelp = `A time is 2024-01-31, "2024-01-31 08:00[:00]", 2024-01-31T08:00:00+01:00,
"2024-01-31 08:00:00 +0100 CET" as Go prints it, Unix seconds, now, or relative,
such as now-90m, now-2h or now-7d. IDs hold whole seconds, so a fraction is dropped.

A time without an offset is in UTC, unless -tz names an IANA zone, such as
Europe/Paris, or local.
`

const day = 24 * time.Hour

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

// wallLayouts are a date and its time of day, indexed by the number of colons.
var wallLayouts = [...]string{time.DateOnly, "2006-01-02 15:04", time.DateTime}

// zoneName has three characters or more, so that PM is not taken for one.
const zoneName = `[A-Z][\w/+:-]{2,}`

var (
	// A calendar time is a date, perhaps a time of day, and an ending that gives the zone.
	calendarTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:(?:T| +)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?))? *(.*)$`)

	utcEnding    = regexp.MustCompile(`^(?:Z|UTC|\+0000 +UTC)$`)
	offsetEnding = regexp.MustCompile(`^([-+])(\d\d)(?::?(\d\d))?$`)
	nameEnding   = regexp.MustCompile(`^` + zoneName + `$`)

	// After the offset, Go prints the zone's name, and perhaps the monotonic clock.
	goEnding = regexp.MustCompile(`^([-+]\d{4}) +(?:` + zoneName + `|[-+]\d+)(?: +M=[-+][\d.]+)?$`)

	errUnknownForm = errors.New("not a known form")
)

// readCalendar reads a time that starts with a date. s is in upper case.
func readCalendar(s string, zone *time.Location) (time.Time, error) {
	parts := calendarTime.FindStringSubmatch(s)
	if parts == nil {
		return time.Time{}, errUnknownForm
	}
	date, clock, ending := parts[1], parts[2], parts[3]

	wall, err := time.Parse(wallLayouts[strings.Count(clock, ":")], strings.TrimSpace(date+" "+clock))
	if fault := new(time.ParseError); errors.As(err, &fault) { // the form is right, so a number is wrong
		return time.Time{}, errors.New("no such date or time" + fault.Message)
	}
	switch {
	case ending == "":
		return inZone(wall, zone)
	case utcEnding.MatchString(ending):
		return wall, nil
	}
	offset, err := readOffset(goEnding.ReplaceAllString(ending, "$1"))
	if err == nil && clock == "" {
		err = fmt.Errorf("ambiguous: %s could be a time of day or an offset", ending)
	}
	return wall.Add(-offset), err
}

func readOffset(s string) (time.Duration, error) {
	parts := offsetEnding.FindStringSubmatch(s)
	switch {
	case nameEnding.MatchString(s):
		return 0, fmt.Errorf("%.40s is not an offset: give one, or name the zone with -tz", s)
	case parts == nil:
		return 0, errUnknownForm
	}
	sign, hours, minutes := parts[1], parts[2], cmp.Or(parts[3], "00")
	if hours > "23" || minutes > "59" {
		return 0, errors.New("no such offset: the most is 23 hours and 59 minutes")
	}
	return time.ParseDuration(sign + hours + "h" + minutes + "m")
}

// inZone returns the one moment at which the clocks of zone show what wall shows
// in UTC. time.Date would silently pick a moment where there are two, or none.
func inZone(wall time.Time, zone *time.Location) (time.Time, error) {
	// with tries the offset that the zone has a little before or after.
	with := func(nearby time.Duration) (t time.Time, fits bool) {
		_, offset := wall.Add(nearby).In(zone).Zone()
		t = wall.Add(-time.Duration(offset) * time.Second).In(zone)
		_, actual := t.Zone()
		return t, actual == offset
	}
	early, earlyFits := with(-day)
	late, lateFits := with(day)
	switch {
	case earlyFits && lateFits && !early.Equal(late):
		return time.Time{}, fmt.Errorf("ambiguous: the clocks of %s repeat it when they go back for daylight saving, at %s and at %s",
			zone, showTime(early, zone), showTime(late, zone))
	case earlyFits:
		return early, nil
	case lateFits:
		return late, nil
	}
	return time.Time{}, fmt.Errorf("no such time: the clocks of %s skip it when they go forward for daylight saving", zone)
}
