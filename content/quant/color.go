package quant

import (
	"encoding/binary"
	"math"
)

const (
	pixelBytes = 4
	fullScale  = 255
	// hashMultiplier is 2^32 over the golden ratio, for Fibonacci hashing.
	hashMultiplier = 0x9e3779b1
)

// pixel is straight RGBA, with red in the low byte.
type pixel uint32

const clearPixel pixel = 0

func pixelAt(pix []byte, position int) pixel {
	return pixel(binary.LittleEndian.Uint32(pix[position*pixelBytes:]))
}

func (p pixel) red() uint8   { return uint8(p) }
func (p pixel) green() uint8 { return uint8(p >> 8) }
func (p pixel) blue() uint8  { return uint8(p >> 16) }
func (p pixel) alpha() uint8 { return uint8(p >> 24) }
func (p pixel) clear() bool  { return p.alpha() == 0 }
func (p pixel) opaque() bool { return p.alpha() == fullScale }

func (p pixel) hash(bits int) uint32 { return uint32(p) * hashMultiplier >> (32 - bits) }

func (p pixel) point() point {
	alpha := float64(p.alpha())
	cover := alpha * (1.0 / fullScale)
	return point{float64(p.red()) * cover, float64(p.green()) * cover, float64(p.blue()) * cover, alpha}
}

// point is premultiplied RGBA from 0 to 255. Distances are taken here, so that
// the colour of a faint pixel counts for as little as it shows.
type point struct{ red, green, blue, alpha float64 }

func (p point) plus(other point) point {
	return point{p.red + other.red, p.green + other.green, p.blue + other.blue, p.alpha + other.alpha}
}

func (p point) minus(other point) point {
	return point{p.red - other.red, p.green - other.green, p.blue - other.blue, p.alpha - other.alpha}
}

func (p point) times(factor float64) point {
	return point{p.red * factor, p.green * factor, p.blue * factor, p.alpha * factor}
}

func (p point) dot(other point) float64 {
	return p.red*other.red + p.green*other.green + p.blue*other.blue + p.alpha*other.alpha
}

func (p point) squaredDistance(other point) float64 {
	difference := p.minus(other)
	return difference.dot(difference)
}

// visiblePixel rounds to a colour that a palette can hold and that is not clear.
func (p point) visiblePixel() pixel {
	alpha := max(1, toChannel(p.alpha))
	straight := p.times(fullScale / float64(alpha))
	return toChannel(straight.red) | toChannel(straight.green)<<8 | toChannel(straight.blue)<<16 | alpha<<24
}

func toChannel(value float64) pixel { return pixel(min(max(math.Round(value), 0), fullScale)) }
