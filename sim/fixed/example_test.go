package fixed_test

import (
	"fmt"

	"github.com/tickwell/tickwell/sim/fixed"
)

func Example() {
	speed, err := fixed.Parse("2.75")
	if err != nil {
		panic(err)
	}
	position := fixed.Vec{X: fixed.FromInt(10), Y: fixed.Half}
	velocity := fixed.QuarterTurn.Vec().Scale(speed)
	for range 15 {
		position = position.Add(velocity)
	}
	fmt.Println(position)
	fmt.Println(speed.Mul(fixed.FromInt(15)))
	// Output:
	// (10, 41.75)
	// 41.25
}

func ExampleRand() {
	dice := fixed.NewRand(7)
	saved := dice
	first := dice.Below(6)

	dice = saved // as a rollback does
	fmt.Println(dice.Below(6) == first)
	// Output: true
}
