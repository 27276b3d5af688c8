package tickwell_test

import (
	"fmt"
	"strings"

	"github.com/tickwell/tickwell"
)

func Example() {
	text, _ := tickwell.Source.ReadFile("go.mod")
	first, _, _ := strings.Cut(string(text), "\n")
	fmt.Println(first)
	// Output: module github.com/tickwell/tickwell
}
