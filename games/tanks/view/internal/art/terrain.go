package art

// wholeTile reaches past the picture's edge, into its bleed.
var wholeTile = box(-1.2, -1.2, 1.2, 1.2, 0)

func paintBrick(c canvas) {
	const courses, joint = 3, 0.045
	c.fill(wholeTile, darker(Brick, 0.42))
	for course := range courses {
		top, bottom := float32(course)*2/courses-1, float32(course+1)*2/courses-1
		for left := -1 - float32(course%2)/2; left < 1; left++ {
			c.fill(box(left+joint, top+joint, left+1-joint, bottom-joint, 0.07), Lighter(Brick, 0.22))
			c.fill(box(left+joint, top+joint+0.11, left+1-joint, bottom-joint, 0.07), Brick)
		}
	}
}

func paintSteel(c canvas) {
	c.fill(wholeTile, darker(Steel, 0.55))
	c.fill(box(-0.94, -0.94, 0.94, 0.94, 0.1), darker(Steel, 0.2))
	c.fill(box(-0.94, -0.94, 0.82, 0.82, 0.1), Lighter(Steel, 0.45))
	c.fill(box(-0.82, -0.82, 0.82, 0.82, 0.06), Steel)
	for _, x := range []float32{-0.54, 0.54} {
		for _, y := range []float32{-0.54, 0.54} {
			c.fill(circle(x, y, 0.1), darker(Steel, 0.35))
		}
	}
}

func paintWater(c canvas) {
	c.fill(wholeTile, Water)
	c.fill(box(-0.75, -0.52, -0.05, -0.42, 0.05), Lighter(Water, 0.5))
	c.fill(box(0.15, 0.38, 0.7, 0.48, 0.05), Lighter(Water, 0.5))
	c.fill(box(-0.55, 0.2, -0.25, 0.29, 0.04), darker(Water, 0.08))
}

func paintBush(c canvas) {
	clumps := []struct{ X, Y float32 }{{-0.42, -0.4}, {0.42, -0.44}, {-0.44, 0.42}, {0.4, 0.42}, {0, 0}}
	for _, clump := range clumps {
		c.fill(circle(clump.X, clump.Y, 0.53), darker(Bush, 0.4))
	}
	for _, clump := range clumps {
		c.fill(circle(clump.X, clump.Y, 0.47), darker(Bush, 0.12))
		c.fill(circle(clump.X-0.04, clump.Y-0.05, 0.4), Bush)
		c.fill(circle(clump.X-0.13, clump.Y-0.15, 0.16), Lighter(Bush, 0.22))
	}
}

func paintRubble(c canvas) {
	crumb := Faded(Brick, 0.45)
	c.fill(box(-0.7, -0.6, -0.3, -0.38, 0.05), crumb)
	c.fill(box(0.25, -0.3, 0.5, -0.08, 0.05), crumb)
	c.fill(box(-0.3, 0.35, 0.1, 0.58, 0.05), crumb)
	c.fill(circle(0.6, 0.55, 0.08), crumb)
	c.fill(circle(-0.55, 0.05, 0.07), crumb)
}

func paintGrass(c canvas) {
	blade := mix(Ground, Bush, 0.45)
	c.fill(box(-0.3, -0.1, -0.2, 0.25, 0.05), blade)
	c.fill(box(-0.1, -0.3, 0, 0.25, 0.05), blade)
	c.fill(box(0.1, -0.02, 0.2, 0.25, 0.05), blade)
	c.fill(circle(0.6, 0.6, 0.08), darker(Ground, 0.12))
	c.fill(circle(-0.65, -0.55, 0.06), darker(Ground, 0.12))
}
