package art

func paintShell(c canvas) {
	c.glow(mirrored(point(-0.95, 0), point(0.4, -0.3), point(0.5, 0)), Faded(Flame, 0.7), 0.15)
	body := box(-0.1, -0.24, 0.82, 0.24, 0.24)
	c.fill(body.grown(0.12), Ink)
	c.fill(body, Gold)
}

func paintFlash(c canvas) {
	flame := mirrored(point(-0.9, 0), point(-0.4, -0.55), point(0.95, 0))
	c.glow(circle(-0.3, 0, 0.5), Faded(Gold, 0.7), 0.35)
	c.fill(flame, Flame)
	c.fill(flame.grown(-0.1), Gold)
	c.fill(flame.grown(-0.24), White)
}

func paintDisc(c canvas) { c.fill(circle(0, 0, 0.98), White) }

func paintRing(c canvas) { c.fill(circle(0, 0, 0.93).traced(0.09), White) }

func paintGlow(c canvas) { c.glow(circle(0, 0, 0.72), White, 0.52) }

func paintSight(c canvas) {
	for _, part := range []shape{circle(0, 0, 0.7).traced(0.16), circle(0, 0, 0.12)} {
		c.fill(part.grown(0.1), Ink)
		c.fill(part, White)
	}
}
