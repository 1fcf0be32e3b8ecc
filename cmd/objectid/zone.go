package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // for systems that have no zone files
)

// zoneFlag defines -tz.
func zoneFlag(flags *flag.FlagSet) **time.Location {
	zone := time.UTC
	flags.Func("tz", "", func(name string) (err error) {
		if strings.EqualFold(name, "local") {
			zone = time.Local
		} else if zone, err = time.LoadLocation(name); err != nil || name == "" {
			return errors.New("want an IANA name, such as Europe/Paris, or local")
		}
		return nil
	})
	return &zone
}

func showTime(t time.Time, zone *time.Location) string { return t.In(zone).Format(time.RFC3339) }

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

const day = 24 * time.Hour
