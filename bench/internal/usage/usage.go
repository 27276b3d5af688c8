// Package usage measures what a process costs. It needs Linux.
package usage

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

const kibibytesPerMebibyte = 1024

// Cost is what a process and its children used. Linux starts a child's peak at its parent's, so small peaks are upper bounds.
type Cost struct {
	CPUSeconds, WallSeconds, PeakMebibytes float64
}

// Measure runs a command, and returns what it printed even if it failed.
func Measure(arguments []string) (Cost, string, error) {
	command := exec.Command(arguments[0], arguments[1:]...)
	start := time.Now()
	output, err := command.CombinedOutput()
	state := command.ProcessState
	if state == nil {
		return Cost{}, "", err
	}
	used := Cost{
		CPUSeconds:    (state.UserTime() + state.SystemTime()).Seconds(),
		WallSeconds:   time.Since(start).Seconds(),
		PeakMebibytes: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / kibibytesPerMebibyte,
	}
	return used, strings.TrimSpace(string(output)), err
}

// Costs are the repeats of one measurement.
type Costs []Cost

// Add measures a command that must succeed and print the wanted text, which shows that it did the work.
func (c *Costs) Add(arguments []string, want string) error {
	used, output, err := Measure(arguments)
	if err != nil {
		return fmt.Errorf("%q: %w\n%.2000s", arguments, err, output)
	}
	if !strings.Contains(output, want) {
		return fmt.Errorf("%q printed %.2000q, not %q", arguments, output, want)
	}
	*c = append(*c, used)
	return nil
}

// Median takes each figure's by itself.
func (c Costs) Median() Cost {
	middle := func(figure func(Cost) float64) float64 {
		var figures []float64
		for _, used := range c {
			figures = append(figures, figure(used))
		}
		slices.Sort(figures)
		return figures[len(figures)/2]
	}
	return Cost{
		CPUSeconds:    middle(func(used Cost) float64 { return used.CPUSeconds }),
		WallSeconds:   middle(func(used Cost) float64 { return used.WallSeconds }),
		PeakMebibytes: middle(func(used Cost) float64 { return used.PeakMebibytes }),
	}
}

// PrintHeading goes above the lines of [Cost.Print].
func PrintHeading(name string) {
	fmt.Printf("\n%-44s %9s %9s %9s\n", name, "CPU s", "wall s", "peak MiB")
}

// Print writes a line of a table.
func (c Cost) Print(name string) {
	fmt.Printf("%-44s %9.3f %9.3f %9.0f\n", name, c.CPUSeconds, c.WallSeconds, c.PeakMebibytes)
}
