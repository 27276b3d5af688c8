package fixed

import "math/bits"

// wide is an unsigned 128-bit integer, for intermediate results.
type wide struct {
	high, low uint64
}

func product(left, right uint64) wide {
	high, low := bits.Mul64(left, right)
	return wide{high, low}
}

func (w wide) plus(other wide) wide {
	low, carry := bits.Add64(w.low, other.low, 0)
	return wide{w.high + other.high + carry, low}
}

func (w wide) exceeds(other wide) bool {
	return w.high > other.high || w.high == other.high && w.low > other.low
}

// sqrt returns the square root rounded down. It tries each bit of the root
// from the top, and keeps those that leave the square small enough.
func (w wide) sqrt() uint64 {
	length := bits.Len64(w.low)
	if w.high != 0 {
		length = 64 + bits.Len64(w.high)
	}
	var root uint64
	for bit := uint64(1) << ((max(length, 1) - 1) / 2); bit != 0; bit >>= 1 {
		if trial := root | bit; !product(trial, trial).exceeds(w) {
			root = trial
		}
	}
	return root
}

// mulDiv returns left × right / divisor on the raw integers, losing nothing in
// between. It rounds toward zero and saturates.
func mulDiv(left, right, divisor Num) Num {
	if left == 0 || right == 0 {
		return 0
	}
	result := Max
	dividend := product(magnitude(left), magnitude(right))
	// Otherwise the quotient needs more than 64 bits, or the divisor is zero.
	if dividend.high < magnitude(divisor) {
		quotient, _ := bits.Div64(dividend.high, dividend.low, magnitude(divisor))
		result = Num(min(quotient, uint64(Max)))
	}
	if left^right^divisor < 0 {
		return -result
	}
	return result
}

// magnitude is right even for the one int64 whose negation overflows.
func magnitude(n Num) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}
