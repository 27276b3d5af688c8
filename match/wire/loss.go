package wire

const (
	// lossWeight is how much one datagram moves the estimate, which so covers
	// the last few seconds.
	lossWeight = 1.0 / 128
	// Doubling starts at one loss rate and stops at a lower one, so that it
	// does not flap.
	lossyAbove = 0.02
	cleanBelow = 0.005
)

// lossMeter estimates the share of a peer's datagrams that are lost.
type lossMeter struct {
	rate     float32
	expected uint8
	started  bool
	lossy    bool
}

func (m *lossMeter) observe(number uint8) {
	gap := int8(number - m.expected)
	switch {
	case !m.started:
		m.started, m.expected = true, number+1
	case gap < 0:
		// It was counted as lost when a later one overtook it.
		m.rate = max(0, m.rate-lossWeight)
	default:
		for range gap {
			m.rate += (1 - m.rate) * lossWeight
		}
		m.rate -= m.rate * lossWeight
		m.expected = number + 1
	}
	m.lossy = m.rate > lossyAbove || (m.lossy && m.rate > cleanBelow)
}
