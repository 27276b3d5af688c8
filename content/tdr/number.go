package tdr

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
)

// The bounds on digits and exponent keep exact arithmetic cheap.
var (
	decimalPattern = regexp.MustCompile(`^[+-]?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,3})?$`)
	hexPattern     = regexp.MustCompile(`^[+-]?0[xX][[:xdigit:]]{1,40}$`)
)

// parseInteger reads decimal or hex exactly, and returns nil for anything else. A
// leading zero does not mean octal. JSON writers may spell 1000 as 1000.0 or 1e3.
func parseInteger(text string) *big.Int {
	if value, err := strconv.ParseInt(text, 10, 64); err == nil {
		return big.NewInt(value)
	}
	if !decimalPattern.MatchString(text) && !hexPattern.MatchString(text) {
		return nil
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok || !exact.IsInt() {
		return nil
	}
	return exact.Num()
}

func (s *scalar) limits() (lowest int64, highest uint64) {
	highest = math.MaxUint64 >> (64 - s.width())
	if s.signed {
		return -1 << (s.width() - 1), highest >> 1
	}
	return 0, highest
}

func (s *scalar) parseInteger(text string) (uint64, error) {
	value := parseInteger(text)
	if value == nil {
		return 0, fmt.Errorf("%s is not an integer", excerpt(text))
	}
	return s.integerBits(value)
}

func (s *scalar) integerBits(value *big.Int) (uint64, error) {
	lowest, highest := s.limits()
	switch {
	case value.IsUint64() && value.Uint64() <= highest:
		return value.Uint64(), nil
	case value.IsInt64() && value.Sign() < 0 && value.Int64() >= lowest:
		return uint64(value.Int64()), nil
	}
	return 0, fmt.Errorf("%s does not fit %s, which holds %d to %d", value, s.name, lowest, highest)
}

// integer returns the number that an integer's bits stand for. A uint64 above
// the highest int64 gives that highest one, which is no valid length or version.
func (s *scalar) integer(bits uint64) int64 {
	if !s.signed {
		return int64(min(bits, math.MaxInt64))
	}
	unused := 64 - s.width()
	return int64(bits<<unused) >> unused
}

func (s *scalar) appendInteger(out []byte, bits uint64) []byte {
	switch {
	case s.isJSONNumber():
		return strconv.AppendInt(out, s.integer(bits), 10)
	case s.signed:
		out = strconv.AppendInt(append(out, '"'), int64(bits), 10)
	default:
		out = strconv.AppendUint(append(out, '"'), bits, 10)
	}
	return append(out, '"')
}

func (s *scalar) parseFloat(text string) (uint64, error) {
	value, err := strconv.ParseFloat(text, s.width())
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s does not fit a %s", excerpt(text), s.name)
	}
	if err != nil {
		whole := parseInteger(text)
		if whole == nil {
			return 0, fmt.Errorf("%s is not a number", excerpt(text))
		}
		return s.parseFloat(whole.String())
	}
	if s.width() == 32 {
		return uint64(math.Float32bits(float32(value))), nil
	}
	return math.Float64bits(value), nil
}

// appendFloat writes a float as the double of the same value, which is what
// JavaScript reads from the same bytes.
func (s *scalar) appendFloat(out []byte, bits uint64) []byte {
	value := math.Float64frombits(bits)
	if s.width() == 32 {
		value = float64(math.Float32frombits(uint32(bits)))
	}
	switch {
	case math.IsNaN(value):
		return append(out, `"NaN"`...)
	case math.IsInf(value, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(value, -1):
		return append(out, `"-Infinity"`...)
	}
	// Only the three values above cannot be marshalled.
	literal, _ := json.Marshal(value)
	return append(out, literal...)
}
