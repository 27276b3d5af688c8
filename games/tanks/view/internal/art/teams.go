package art

import "image/color"

// teamLook is a team's colour and outlines.
type teamLook struct {
	paint                      color.NRGBA
	hull, turret, fort, emblem shape
}

var teamLooks = [len(TeamColors)]teamLook{
	{
		paint:  TeamColors[0],
		hull:   box(-0.8, -0.58, 0.86, 0.58, 0.42),
		turret: circle(0, 0, 0.82),
		fort:   circle(0, 0, 0.92),
		emblem: circle(0, 0, 0.36),
	},
	{
		paint:  TeamColors[1],
		hull:   mirrored(point(-0.8, 0), point(-0.8, -0.58), point(0.36, -0.58), point(0.93, 0)),
		turret: diamond(0.9),
		fort:   box(-0.9, -0.9, 0.9, 0.9, 0),
		emblem: diamond(0.44),
	},
}

func (l teamLook) paintHull(c canvas) {
	for _, top := range []float32{-0.88, 0.46} {
		c.inked(box(-0.9, top, 0.9, top+0.42, 0.14), darker(Smoke, 0.4))
		for left := float32(-0.76); left < 0.8; left += 0.24 {
			c.fill(box(left, top+0.04, left+0.09, top+0.38, 0.03), Lighter(Smoke, 0.15))
		}
	}
	c.inked(l.hull, darker(l.paint, 0.22))
	c.fill(l.hull.grown(-0.1), l.paint)
	for _, left := range []float32{-0.66, -0.54} {
		c.fill(box(left, -0.24, left+0.06, 0.24, 0.03), darker(l.paint, 0.5))
	}
}

func (l teamLook) paintTurret(c canvas) {
	c.fill(l.turret.grown(0.06), Ink)
	c.fill(l.turret.grown(-0.04), l.paint)
	c.fill(l.turret.grown(-0.16), Lighter(l.paint, 0.3))
	c.fill(l.emblem.grown(-0.06), White)
}

func (l teamLook) paintBase(c canvas) {
	c.inked(l.fort, Lighter(Steel, 0.45))
	c.inked(l.fort.grown(-0.2), darker(l.paint, 0.22))
	c.fill(l.fort.grown(-0.28), l.paint)
	c.inked(l.emblem, White)
	c.fill(l.emblem.grown(-0.15), Gold)
}

func (l teamLook) paintEmblem(c canvas) {
	c.fill(l.turret.grown(0.06), White)
	c.fill(l.turret.grown(-0.14), l.paint)
}

func paintBarrel(c canvas) {
	for _, part := range []shape{box(-0.92, -0.42, 0.7, 0.42, 0), box(0.52, -0.66, 0.9, 0.66, 0.1)} {
		c.fill(part.grown(0.08), Ink)
	}
	c.fill(box(-0.92, -0.26, 0.5, 0.26, 0), Lighter(Steel, 0.4))
	c.fill(box(0.56, -0.48, 0.88, 0.48, 0.08), Steel)
}

func paintRuin(c canvas) {
	c.glow(circle(0, 0, 0.78), Faded(Ink, 0.75), 0.4)
	c.inked(box(-0.62, -0.5, -0.14, -0.16, 0.05), Smoke)
	c.inked(box(0.16, -0.58, 0.5, -0.1, 0.05), Steel)
	c.inked(box(-0.44, 0.2, -0.1, 0.56, 0.05), Steel)
	c.inked(box(0.12, 0.18, 0.64, 0.46, 0.05), Smoke)
}
