package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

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
