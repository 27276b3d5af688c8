package cell

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

const (
	// Smaller serial numbers are more likely a year or a mistake than a date before 1927.
	firstSerial = 10_000
	// lastSerial is the end of the year 9999, Excel's last.
	lastSerial    = 2_958_465
	secondsPerDay = 24 * 60 * 60
)

var (
	epoch1900 = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	epoch1904 = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)

	// Every mark between a date's parts becomes a space before these layouts are tried.
	dateMarks    = regexp.MustCompile(`[-/.,年月日\s]+`)
	dayLayouts   = []string{"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	clockLayouts = []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"}
	clockSuffix  = regexp.MustCompile(`(?i)[T\s]\s*(\d{1,2}:[\d:.]+\s*(?:[AP]M)?)\s*(Z|UTC|[+-]\d\d:\d\d)?$`)
)

func (e *Encoder) appendDate(out []byte, date *schema.Type, text string) ([]byte, error) {
	if text == "" {
		return out, errEmpty
	}
	wall, writtenZone, err := e.wallClock(text)
	if err != nil {
		return out, err
	}
	zone, err := schema.LoadZone(cmp.Or(writtenZone, date.Zone, e.Zone))
	if err != nil {
		return out, err
	}
	moment := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone)
	if moment.Hour() != wall.Hour() || moment.Minute() != wall.Minute() {
		return out, fmt.Errorf("%s does not exist in %s, whose clocks skip it", wall.Format(time.DateTime), zone)
	}
	return AppendString(out, moment.Format(time.RFC3339Nano)), nil
}

// wallClock returns the date and time as written, and the zone if one is written too.
func (e *Encoder) wallClock(text string) (wall time.Time, zone string, err error) {
	if serial, err := strconv.ParseFloat(text, 64); err == nil && serial >= firstSerial && serial <= lastSerial {
		return e.fromSerial(serial), "", nil
	}
	dayText, clockText := text, "0:00"
	if match := clockSuffix.FindStringSubmatch(text); match != nil {
		dayText = strings.TrimSuffix(text, match[0])
		clockText, zone = strings.ToUpper(strings.ReplaceAll(match[1], " ", "")), strings.ToUpper(match[2])
	}
	days := readings(dayLayouts, strings.TrimSpace(dateMarks.ReplaceAllString(dayText, " ")))
	clocks := readings(clockLayouts, clockText)
	if len(days) == 0 || len(clocks) == 0 {
		return wall, "", fmt.Errorf("%q is not a date such as 2027-01-31 or 2027-01-31 18:30:00", text)
	}
	// Wherever dates are written with dots, the day comes before the month.
	if last := days[len(days)-1]; !last.Equal(days[0]) && !strings.Contains(dayText, ".") {
		return wall, "", fmt.Errorf("%q could be %s or %s; write the year first", text,
			days[0].Format(time.DateOnly), last.Format(time.DateOnly))
	}
	// A clock parsed alone falls on the first day of the year 0.
	return days[0].Add(clocks[0].Sub(time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC))), zone, nil
}

// fromSerial rounds to the second, because a serial number often lies just below it.
func (e *Encoder) fromSerial(serial float64) time.Time {
	epoch := epoch1900
	if e.Dates1904 {
		epoch = epoch1904
	}
	return time.Unix(epoch.Unix()+int64(math.Round(serial*secondsPerDay)), 0).UTC()
}

func readings(layouts []string, text string) (found []time.Time) {
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, text); err == nil {
			found = append(found, moment)
		}
	}
	return found
}
