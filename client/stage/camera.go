package stage

// Camera maps world units onto the screen. Camera{Zoom: 1} draws in the
// screen's own coordinates.
type Camera struct {
	// Origin is the world position at the screen's top left corner.
	Origin Point
	// Zoom is the number of logical pixels to a world unit.
	Zoom float32
}

// LookAt returns the camera that puts a world position in the middle of a
// screen of the given size.
func LookAt(center Point, zoom float32, screen Point) Camera {
	return Camera{Origin: center.Sub(screen.Mul(0.5 / zoom)), Zoom: zoom}
}

// Fit returns the camera that shows all of an area, as large as it can be, in the
// middle of a screen of the given size.
func Fit(area Rect, screen Point) Camera {
	return LookAt(area.Center(), smaller(screen.X/area.Width, screen.Y/area.Height), screen)
}

// ToScreen returns where a world position is on the screen.
func (c Camera) ToScreen(world Point) Point { return world.Sub(c.Origin).Mul(c.Zoom) }

// ToWorld returns the world position under a point of the screen.
func (c Camera) ToWorld(screen Point) Point { return screen.Mul(1 / c.Zoom).Add(c.Origin) }

// View returns the part of the world that a screen of the given size shows.
func (c Camera) View(screen Point) Rect {
	return Rect{c.Origin.X, c.Origin.Y, screen.X / c.Zoom, screen.Y / c.Zoom}
}
