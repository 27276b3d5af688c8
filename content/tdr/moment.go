package tdr

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// A date is a day, a month and a 16-bit year; a time is a second, a minute and a
// 16-bit hour; a datetime is a time and then a date. None has a zone.

const (
	datePattern = `(\d{4})[-/.](\d\d?)[-/.](\d\d?)`
	timePattern = `(\d{1,3}):(\d\d?):(\d\d?)`

	lastYear = 9999
	// A time alone may be a duration, so its hours run past a day.
	lastDurationHour = 999
	lastClockHour    = 23
	lastMinute       = 59
	lastSecond       = 59
)

var momentForms = map[scalarKind]struct {
	description string
	pattern     *regexp.Regexp
}{
	dateKind:     {"a date as YYYY-MM-DD", regexp.MustCompile(`^` + datePattern + `$`)},
	timeKind:     {"a time as HH:MM:SS", regexp.MustCompile(`^` + timePattern + `$`)},
	dateTimeKind: {"a datetime as YYYY-MM-DD HH:MM:SS, with no zone", regexp.MustCompile(`^` + datePattern + `[ T]` + timePattern + `$`)},
}

// triple is a date or a time, in the order in which people write it.
type triple struct {
	major, middle, minor int
}

func unpackTriple(bits uint64) triple {
	return triple{major: int(uint16(bits)), middle: int(uint8(bits >> 16)), minor: int(uint8(bits >> 24))}
}

func packTriple(digits []string) (bits uint64) {
	for index, shift := range []int{0, 16, 24} {
		// The patterns let through only digits, and few enough to fit.
		number, _ := strconv.ParseUint(digits[index], 10, 64)
		bits |= number << shift
	}
	return bits
}

// asDate accepts all zeros, which is what a date that was never set holds.
func (t triple) asDate() (text string, exists bool) {
	_, month, day := time.Date(t.major, time.Month(t.middle), t.minor, 0, 0, 0, 0, time.UTC).Date()
	exists = t == triple{} || t.major <= lastYear && int(month) == t.middle && day == t.minor
	return fmt.Sprintf("%04d-%02d-%02d", t.major, t.middle, t.minor), exists
}

func (t triple) asTime(lastHour int) (text string, exists bool) {
	exists = t.major <= lastHour && t.middle <= lastMinute && t.minor <= lastSecond
	return fmt.Sprintf("%02d:%02d:%02d", t.major, t.middle, t.minor), exists
}

func parseMoment(kind scalarKind, text string) (uint64, error) {
	form := momentForms[kind]
	match := form.pattern.FindStringSubmatch(text)
	if match == nil {
		return 0, fmt.Errorf("%s is not %s", excerpt(text), form.description)
	}
	bits := packTriple(match[1:4])
	if kind == dateTimeKind {
		bits |= packTriple(match[4:]) << 32
	}
	_, err := formatMoment(kind, bits)
	return bits, err
}

func formatMoment(kind scalarKind, bits uint64) (string, error) {
	var text string
	var exists bool
	switch kind {
	case dateKind:
		text, exists = unpackTriple(bits).asDate()
	case timeKind:
		text, exists = unpackTriple(bits).asTime(lastDurationHour)
	default:
		date, dateExists := unpackTriple(bits).asDate()
		clock, clockExists := unpackTriple(bits >> 32).asTime(lastClockHour)
		text, exists = date+" "+clock, dateExists && clockExists
	}
	if !exists {
		return "", fmt.Errorf("%s is not a real date or time", text)
	}
	return text, nil
}
