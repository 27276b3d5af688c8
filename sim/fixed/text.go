package fixed

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Parse reads a decimal such as "41.25", "-.5" or "1e-3" and returns the
// nearest Num, with halves rounding away from zero. No float is involved, so
// every machine reads the same bits.
func Parse(text string) (Num, error) {
	number, ok := scanDecimal(text)
	if !ok {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	steps, ok := number.steps()
	switch {
	case ok && number.negative && steps <= uint64(Max)+1:
		return Num(-steps), nil
	case ok && steps <= uint64(Max):
		return Num(steps), nil
	}
	return 0, fmt.Errorf("%q is out of range: the limit is ±%d", text, Max.Floor())
}

// decimal is a number as written: its digits without leading zeros, and how
// many places stand before the point. That count may be negative, or more than
// there are digits.
type decimal struct {
	negative bool
	digits   string
	point    int64
}

func scanDecimal(text string) (number decimal, ok bool) {
	text, number.negative = strings.CutPrefix(text, "-")
	if !number.negative {
		text = strings.TrimPrefix(text, "+")
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		// An exponent beyond 32 bits comes back clamped, which gives the same
		// outcome: zero, or out of range.
		exponent, err := strconv.ParseInt(text[at+1:], 10, 32)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return number, false
		}
		if !onlyDigits(strings.TrimLeft(text[at+1:], "+-")) {
			return number, false
		}
		text, number.point = text[:at], exponent
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	number.digits = strings.TrimLeft(digits, "0")
	number.point += int64(len(number.digits) - len(fraction))
	return number, onlyDigits(digits)
}

func onlyDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// steps returns the magnitude in 65536ths, or false if that is far too large.
func (d decimal) steps() (uint64, bool) {
	if d.digits == "" {
		return 0, true
	}
	var whole uint64
	for place := range d.point {
		whole = whole*10 + d.digit(place)
		if whole > uint64(Max.Floor())+1 {
			return 0, false
		}
	}
	// Rounding needs one bit more than a Num keeps, and a binary fraction of
	// 17 bits has 17 decimal places, so later places cannot change the result.
	const places = fractionBits + 1
	var halfSteps uint64
	for place := d.point + places - 1; place >= d.point; place-- {
		halfSteps = (halfSteps + d.digit(place)<<places) / 10
	}
	return whole<<fractionBits + (halfSteps+1)/2, true
}

func (d decimal) digit(place int64) uint64 {
	if place < 0 || place >= int64(len(d.digits)) {
		return 0
	}
	return uint64(d.digits[place] - '0')
}

// String returns the shortest decimal that [Parse] turns back into n.
func (n Num) String() string {
	const one = uint64(One)
	text := strconv.FormatUint(magnitude(n)/one, 10)
	if n < 0 {
		text = "-" + text
	}
	fraction := magnitude(n) % one
	if fraction == 0 {
		return text
	}
	// This ends by five places, which are finer than a step.
	for scale := uint64(10); ; scale *= 10 {
		digits := (fraction*scale + one/2) / one
		if (digits*one+scale/2)/scale == fraction {
			// Adding scale keeps the leading zeros, behind a 1 that is cut off.
			return text + "." + strconv.FormatUint(scale+digits, 10)[1:]
		}
	}
}

// MarshalText writes n as [Num.String] does.
func (n Num) MarshalText() ([]byte, error) {
	return []byte(n.String()), nil
}

// UnmarshalText reads n as [Parse] does.
func (n *Num) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err != nil {
		return err
	}
	*n = parsed
	return nil
}

// MarshalJSON writes n as a JSON number.
func (n Num) MarshalJSON() ([]byte, error) {
	return n.MarshalText()
}

// UnmarshalJSON reads a JSON number, or a string that holds one, from its text.
// Null leaves n as it is.
func (n *Num) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	if last := len(data) - 1; last > 0 && data[0] == '"' && data[last] == '"' {
		data = data[1:last]
	}
	return n.UnmarshalText(data)
}
