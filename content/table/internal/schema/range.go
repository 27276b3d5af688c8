package schema

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Range is the numbers from Low to High, both included.
type Range struct {
	Low, High float64
	Text      string // as the author wrote it
}

// Contains reports whether a number is in the range. A nil range holds every number.
func (r *Range) Contains(number float64) bool {
	return r == nil || number >= r.Low && number <= r.High
}

// parseRange reads "1..10", or Luban's "[1,10]" and "(0,1]". Either end may be left out.
func parseRange(text string) (*Range, error) {
	inner := strings.Trim(text, "[]()")
	low, high, found := strings.Cut(strings.Replace(inner, "..", ",", 1), ",")
	parsed := &Range{Text: text}
	var lowErr, highErr error
	parsed.Low, lowErr = parseBound(low, math.Inf(-1))
	parsed.High, highErr = parseBound(high, math.Inf(1))
	if strings.HasPrefix(text, "(") {
		parsed.Low = math.Nextafter(parsed.Low, math.Inf(1))
	}
	if strings.HasSuffix(text, ")") {
		parsed.High = math.Nextafter(parsed.High, math.Inf(-1))
	}
	if !found || lowErr != nil || highErr != nil || parsed.Low > parsed.High {
		return nil, fmt.Errorf("%q is not a range such as 1..10, [1,10] or (0,]", text)
	}
	return parsed, nil
}

func parseBound(text string, missing float64) (float64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return missing, nil
	}
	return strconv.ParseFloat(text, 64)
}
