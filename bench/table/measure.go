package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

const kibibytesPerMebibyte = 1024

// cost is what one process used. Linux starts a child's peak at its parent's, so small peaks are upper bounds.
type cost struct {
	cpuSeconds, wallSeconds, peakMebibytes float64
}

// measure runs a command, and returns what it printed even if it failed.
func measure(arguments []string) (cost, string, error) {
	command := exec.Command(arguments[0], arguments[1:]...)
	start := time.Now()
	output, err := command.CombinedOutput()
	state := command.ProcessState
	if state == nil {
		return cost{}, "", err
	}
	used := cost{
		cpuSeconds:    (state.UserTime() + state.SystemTime()).Seconds(),
		wallSeconds:   time.Since(start).Seconds(),
		peakMebibytes: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / kibibytesPerMebibyte,
	}
	return used, strings.TrimSpace(string(output)), err
}

// costs are the repeats of one measurement.
type costs []cost

// add measures a command that must succeed and print the wanted text, which shows that it did the work.
func (c *costs) add(arguments []string, want string) error {
	used, output, err := measure(arguments)
	if err != nil {
		return fmt.Errorf("%q: %w\n%s", arguments, err, output)
	}
	if !strings.Contains(output, want) {
		return fmt.Errorf("%q printed %q, not %q", arguments, output, want)
	}
	*c = append(*c, used)
	return nil
}

func (c costs) median() cost {
	middle := func(figure func(cost) float64) float64 {
		var figures []float64
		for _, used := range c {
			figures = append(figures, figure(used))
		}
		slices.Sort(figures)
		return figures[len(figures)/2]
	}
	return cost{
		cpuSeconds:    middle(func(used cost) float64 { return used.cpuSeconds }),
		wallSeconds:   middle(func(used cost) float64 { return used.wallSeconds }),
		peakMebibytes: middle(func(used cost) float64 { return used.peakMebibytes }),
	}
}

func (c cost) print(name string) {
	fmt.Printf("%-44s %9.3f %9.3f %9.0f\n", name, c.cpuSeconds, c.wallSeconds, c.peakMebibytes)
}
