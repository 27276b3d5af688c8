// Package fixed is arithmetic for game rules: fixed-point numbers, vectors,
// angles and seeded random numbers that give the same bits on every processor
// and in WebAssembly.
//
// A [Num] is an integer that counts 65536ths, so +, -, comparisons, min and
// max work on it directly, as do * and / by a plain constant:
//
//	const radius = fixed.One * 3 / 8
//	gap := distance - 2*radius
//
// Multiply or divide two Nums with [Num.Mul] and [Num.Div]. They round toward
// zero, so a player who moves left covers the same ground as one who moves
// right. Where their result does not fit it saturates at [Max] or -Max; the
// built-in operators wrap, as they do for any int64.
package fixed

// Num is a number with 16 fraction bits. It spans about ±1.4e14 in steps of
// 1/65536. Note that Num(3) is three steps; the number three is FromInt(3) or
// 3*One.
type Num int64

const fractionBits = 16

const (
	// One is the number 1.
	One Num = 1 << fractionBits
	// Half is the number 0.5.
	Half = One / 2
	// Max is the largest Num. Results that are too large become Max or -Max.
	Max Num = 1<<63 - 1
)

// Integer is any of Go's plain integer types that an int64 can hold. Num is
// left out, so that converting a number twice does not compile.
type Integer interface {
	int | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32
}

// FromInt returns the whole number given, saturating if it does not fit.
func FromInt[T Integer](whole T) Num {
	const largest = int64(Max / One)
	switch {
	case int64(whole) > largest:
		return Max
	case int64(whole) < -largest:
		return -Max
	}
	return Num(whole) * One
}

// Ratio returns numerator / denominator, by the rules of [Num.Div].
func Ratio[T Integer](numerator, denominator T) Num {
	return Num(numerator).Div(Num(denominator))
}

// Mul returns n × factor, rounded toward zero and saturating.
func (n Num) Mul(factor Num) Num {
	// Adding the bias maps the range of an int32 onto that of a uint32, so one
	// comparison shows that the product fits in 64 bits.
	const bias = 1 << 31
	if uint64((n+bias)|(factor+bias)) < 2*bias {
		return n * factor / One
	}
	return mulDiv(n, factor, One)
}

// Div returns n / divisor, rounded toward zero and saturating. Dividing by
// zero does not panic: it gives Max with the sign of n, and 0/0 is 0.
func (n Num) Div(divisor Num) Num {
	const limit = Max / One
	if divisor != 0 && -limit <= n && n <= limit {
		return n * One / divisor
	}
	return mulDiv(n, One, divisor)
}

// Sqrt returns the square root of n, rounded down. For a negative n it is 0.
func (n Num) Sqrt() Num {
	if n <= 0 {
		return 0
	}
	return Num(product(uint64(n), uint64(One)).sqrt())
}

// Abs returns n without its sign, saturating.
func (n Num) Abs() Num {
	return Num(min(magnitude(n), uint64(Max)))
}

// Clamp returns the number from low to high that is nearest to n.
func (n Num) Clamp(low, high Num) Num {
	return max(low, min(n, high))
}

// Floor returns the greatest whole number that is not above n.
func (n Num) Floor() int64 {
	return int64(n >> fractionBits)
}

// Ceil returns the least whole number that is not below n.
func (n Num) Ceil() int64 {
	if n%One == 0 {
		return n.Floor()
	}
	return n.Floor() + 1
}

// Round returns the nearest whole number. Halves round away from zero.
func (n Num) Round() int64 {
	return int64(n/One + n%One/Half)
}

// Float returns n as a float64, for drawing. Rules must not use it.
func (n Num) Float() float64 {
	return float64(n) / float64(One)
}
