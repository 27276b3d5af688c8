package stage

import "testing"

func TestEveryDeviceSteers(t *testing.T) {
	drag := func(to Point) func(*Input) {
		return func(in *Input) {
			in.TouchAt(1, Point{100, 100})
			in.TouchAt(1, to)
		}
	}
	for name, each := range map[string]struct {
		act  func(*Input)
		want Point
	}{
		"nothing":       {func(*Input) {}, Point{}},
		"a key":         {func(in *Input) { in.Press("KeyW") }, Point{0, -1}},
		"two keys":      {func(in *Input) { in.Press("ArrowLeft"); in.Press(GamepadDown) }, Point{-0.7071, 0.7071}},
		"opposite keys": {func(in *Input) { in.Press("KeyA"); in.Press("ArrowRight") }, Point{}},
		"a stick":       {func(in *Input) { in.Tilt(Point{X: 1}, Point{}) }, Point{1, 0}},
		"a short drag":  {drag(Point{100 + dragReach/2, 100}), Point{0.5, 0}},
		"a long drag":   {drag(Point{100, 400}), Point{0, 1}},
		"a lifted drag": {func(in *Input) { drag(Point{100, 400})(in); in.Lift(1) }, Point{}},
	} {
		var input Input
		if each.act(&input); input.Direction().Sub(each.want).Length() > 0.001 {
			t.Errorf("%s gives %v, want %v", name, input.Direction(), each.want)
		}
	}
}
