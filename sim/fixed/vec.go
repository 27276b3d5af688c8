package fixed

// Vec is a point or a displacement in the plane.
type Vec struct {
	X, Y Num
}

// Add returns v + other.
func (v Vec) Add(other Vec) Vec {
	return Vec{v.X + other.X, v.Y + other.Y}
}

// Sub returns v - other.
func (v Vec) Sub(other Vec) Vec {
	return Vec{v.X - other.X, v.Y - other.Y}
}

// Neg returns v turned half way round.
func (v Vec) Neg() Vec {
	return Vec{-v.X, -v.Y}
}

// Scale returns v × factor.
func (v Vec) Scale(factor Num) Vec {
	return Vec{v.X.Mul(factor), v.Y.Mul(factor)}
}

// Dot returns the dot product, which is positive when the two vectors are less
// than a quarter turn apart.
func (v Vec) Dot(other Vec) Num {
	return v.X.Mul(other.X) + v.Y.Mul(other.Y)
}

// Cross returns the cross product, which is positive when other lies on the
// side of v toward which angles grow.
func (v Vec) Cross(other Vec) Num {
	return v.X.Mul(other.Y) - v.Y.Mul(other.X)
}

// Length returns the length of v, rounded down and saturating.
func (v Vec) Length() Num {
	return Num(min(v.lengthSquared().sqrt(), uint64(Max)))
}

// Distance returns how far v is from other.
func (v Vec) Distance(other Vec) Num {
	return v.Sub(other).Length()
}

// Within reports whether v is at most radius from other. It is exact, and
// cheaper than [Vec.Distance] because it takes no square root.
func (v Vec) Within(radius Num, other Vec) bool {
	limit := product(uint64(radius), uint64(radius))
	return radius >= 0 && !v.Sub(other).lengthSquared().exceeds(limit)
}

// WithLength returns the vector of the given length that points as v does, so
// WithLength(One) normalises. The zero vector stays zero.
func (v Vec) WithLength(length Num) Vec {
	// Length rounds to a whole step, which would distort a short vector.
	if max(v.X.Abs(), v.Y.Abs()) < One*One {
		v = Vec{v.X * One, v.Y * One}
	}
	current := v.Length()
	return Vec{mulDiv(v.X, length, current), mulDiv(v.Y, length, current)}
}

// Angle returns the direction of v. That of the zero vector is 0.
func (v Vec) Angle() Angle {
	return Atan2(v.Y, v.X)
}

// Rotate returns v turned about the origin.
func (v Vec) Rotate(by Angle) Vec {
	sin, cos := by.Sin(), by.Cos()
	return Vec{v.X.Mul(cos) - v.Y.Mul(sin), v.X.Mul(sin) + v.Y.Mul(cos)}
}

// String returns v in the form "(1.5, -2)".
func (v Vec) String() string {
	return "(" + v.X.String() + ", " + v.Y.String() + ")"
}

func (v Vec) lengthSquared() wide {
	x, y := magnitude(v.X), magnitude(v.Y)
	return product(x, x).plus(product(y, y))
}
