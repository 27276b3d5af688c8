package art

import "image/color"

const opaque = 0xff

// The palette.
var (
	Ink    = rgb(0x1d2733)
	White  = rgb(0xffffff)
	Gold   = rgb(0xffc83d)
	Flame  = rgb(0xff7a2e)
	Smoke  = rgb(0x59616b)
	Health = rgb(0x5be06b)
	Danger = rgb(0xff5a52)
	Night  = rgb(0x16202c)
	Slate  = rgb(0x2f4156)
	Mist   = rgb(0xb4c3d3)

	Ground = rgb(0xe9dcae)
	Brick  = rgb(0xc4704b)
	Steel  = rgb(0x93a1b0)
	Water  = rgb(0x62c3e6)
	Bush   = rgb(0x4fa84f)

	// TeamColors stay apart under the common kinds of colour blindness.
	TeamColors = [...]color.NRGBA{rgb(0x3d8bff), rgb(0xff5d47)}
)

func rgb(code uint32) color.NRGBA {
	return color.NRGBA{R: uint8(code >> 16), G: uint8(code >> 8), B: uint8(code), A: opaque}
}

// Faded returns a colour with an opacity from 0 to 1.
func Faded(paint color.NRGBA, opacity float32) color.NRGBA {
	paint.A = uint8(opacity * opaque)
	return paint
}

// Lighter moves a colour toward white by a share from 0 to 1.
func Lighter(paint color.NRGBA, share float32) color.NRGBA { return mix(paint, White, share) }

func darker(paint color.NRGBA, share float32) color.NRGBA { return mix(paint, Ink, share) }

func mix(from, to color.NRGBA, share float32) color.NRGBA {
	channel := func(from, to uint8) uint8 { return uint8(float32(from)*(1-share) + float32(to)*share) }
	return color.NRGBA{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: from.A}
}
