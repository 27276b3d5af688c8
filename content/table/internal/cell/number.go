package cell

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/sim/fixed"
)

const (
	// excelDigits is Excel's precision. The digits that it stores beyond these are binary noise.
	excelDigits = 15
	// From here up Excel shows, and saves in CSV, only a number's first digits: 1.23457E+11.
	abbreviatedFrom = 1e11
	// JavaScript also changes to exponents outside these.
	smallestPlain, largestPlain = 1e-6, 1e21
)

var (
	groupedWithPoint = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$`)
	groupedWithComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d+)?$`)
	decimalComma     = regexp.MustCompile(`^[+-]?\d+,\d+$`)
	oneGroup         = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	dropGrouping     = strings.NewReplacer(",", "", " ", "", "'", "", "’", "")
)

func appendNumber(out []byte, number *schema.Type, text string) ([]byte, error) {
	plain, err := plainNumber(text, number.Kind == schema.Integer)
	if err != nil {
		return out, err
	}
	start := len(out)
	switch number.Kind {
	case schema.Integer:
		out, err = appendInteger(out, number, plain)
	case schema.Fixed:
		var value fixed.Num
		value, err = fixed.Parse(plain)
		out = append(out, value.String()...)
	default:
		out, err = appendFloat(out, plain)
	}
	if err != nil || number.Range == nil {
		return out, err
	}
	if written, _ := strconv.ParseFloat(string(out[start:]), 64); !number.Range.Contains(written) {
		return out, fmt.Errorf("%s is outside the range %s", out[start:], number.Range.Text)
	}
	return out, nil
}

func isPlain(text string) bool {
	for _, character := range []byte(text) {
		if (character < '0' || character > '9') && strings.IndexByte(".+-eE", character) < 0 {
			return false
		}
	}
	return strings.Count(text, ".") <= 1
}

// plainNumber rewrites the ways that people spell numbers as what strconv reads.
func plainNumber(text string, whole bool) (string, error) {
	if text == "" {
		return "0", nil
	}
	if isPlain(text) {
		return text, nil
	}
	plain := strings.ReplaceAll(norm.NFKC.String(text), "−", "-")
	plain, percent := strings.CutSuffix(strings.TrimPrefix(plain, "'"), "%")
	plain = strings.TrimSpace(plain)
	switch {
	case strings.HasPrefix(strings.ToLower(plain), "0x"):
		if value, err := strconv.ParseUint(plain, 0, 64); err == nil {
			plain = strconv.FormatUint(value, 10)
		}
	case isPlain(plain):
	case oneGroup.MatchString(plain) && !whole:
		return "", fmt.Errorf("%q could be %s or %s; write one of those", text,
			dropGrouping.Replace(plain), strings.Replace(plain, ",", ".", 1))
	case groupedWithPoint.MatchString(plain):
		plain = dropGrouping.Replace(plain)
	case groupedWithComma.MatchString(plain) || decimalComma.MatchString(plain):
		plain = dropGrouping.Replace(strings.NewReplacer(".", "", ",", ".").Replace(plain))
	}
	if plain == "" || !isPlain(plain) {
		return "", notNumber(text)
	}
	if percent {
		plain += "e-2"
	}
	return plain, nil
}

// HasDecimalComma reports whether text can only be a number in which a comma marks the fraction.
func HasDecimalComma(text string) bool {
	return strings.Contains(text, ",") && !groupedWithPoint.MatchString(text) &&
		(decimalComma.MatchString(text) || groupedWithComma.MatchString(text))
}

// MayGroupWithPoint reports whether text, such as "12.000", means thousands where the comma marks fractions.
func MayGroupWithPoint(text string) bool {
	return strings.LastIndexByte(text, '.') == len(text)-len(".000") && oneGroup.MatchString(text)
}

func notNumber(text string) error { return fmt.Errorf("%q is not a number", text) }

// parseFloat drops the noise of binary arithmetic, so that a formula's 28.999999999999996 is 29.
// A number that needs all of its digits keeps them.
func parseFloat(plain string) (float64, error) {
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return 0, notNumber(plain)
	}
	if len(plain) <= excelDigits {
		return value, nil
	}
	rounded := strconv.FormatFloat(value, 'e', excelDigits-1, 64)
	if strings.Contains(rounded, "000e") {
		return strconv.ParseFloat(rounded, 64)
	}
	return value, nil
}

func appendFloat(out []byte, plain string) ([]byte, error) {
	value, err := parseFloat(plain)
	if size := math.Abs(value); size == 0 {
		return append(out, '0'), err
	} else if size < smallestPlain || size >= largestPlain {
		return strconv.AppendFloat(out, value, 'e', -1, 64), err
	}
	return strconv.AppendFloat(out, value, 'f', -1, 64), err
}

func appendInteger(out []byte, integer *schema.Type, plain string) ([]byte, error) {
	digits, err := wholeDigits(plain)
	if err != nil {
		return out, err
	}
	if integer.Unsigned {
		value, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), 10, integer.Bits)
		if err != nil {
			return out, fmt.Errorf("%s does not fit an unsigned integer of %d bits", digits, integer.Bits)
		}
		return strconv.AppendUint(out, value, 10), nil
	}
	value, err := strconv.ParseInt(digits, 10, integer.Bits)
	if err != nil {
		return out, fmt.Errorf("%s does not fit an integer of %d bits", digits, integer.Bits)
	}
	return strconv.AppendInt(out, value, 10), nil
}

func checkSafeInteger(digits []byte) error {
	const firstRounded = 1 << 53
	if value, _ := strconv.ParseFloat(string(digits), 64); math.Abs(value) >= firstRounded {
		return fmt.Errorf("the TypeScript loader would round %s; make the column a string", digits)
	}
	return nil
}

// wholeDigits rewrites "12.0" and "1e3" as digits alone.
func wholeDigits(plain string) (string, error) {
	if last := plain[len(plain)-1]; last >= '0' && last <= '9' &&
		!strings.ContainsAny(plain, ".eE") && !strings.ContainsAny(plain[1:], "+-") {
		return plain, nil
	}
	value, err := parseFloat(plain)
	switch {
	case err != nil:
		return "", err
	case value != math.Trunc(value):
		return "", fmt.Errorf("%q is not a whole number", plain)
	case oneGroup.MatchString(plain):
		return "", fmt.Errorf("%q could be %v or %s; write one of those", plain, value, strings.Replace(plain, ".", "", 1))
	case math.Abs(value) >= abbreviatedFrom && strings.Contains(plain, "."):
		return "", fmt.Errorf("%q may have lost digits; format the cell as text and type them all", plain)
	}
	return strconv.FormatFloat(value, 'f', 0, 64), nil
}
