// Package child runs a process on one core and watches it from outside.
package child

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// Process is a running child.
type Process struct {
	command *exec.Cmd
	exited  chan struct{}
	err     error
}

// Start runs command with all its threads on these cores. The kernel kills it if this process dies first.
func Start(command *exec.Cmd, cores ...int) (*Process, error) {
	process := &Process{command: command, exited: make(chan struct{})}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	go func() {
		// The child inherits this thread's affinity, and is killed when this thread ends. So the thread
		// waits for the child, and is never unlocked: Go then discards it instead of reusing it.
		runtime.LockOSThread()
		err := startOn(command, cores)
		started <- err
		if err == nil {
			process.err = command.Wait()
			close(process.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return process, nil
}

func startOn(command *exec.Cmd, cores []int) error {
	var allowed unix.CPUSet
	for _, core := range cores {
		allowed.Set(core)
	}
	if err := unix.SchedSetaffinity(0, &allowed); err != nil {
		return fmt.Errorf("pin to cores %d: %w", cores, err)
	}
	return command.Start()
}

// Exited is closed once the process has ended and its output has been copied.
func (p *Process) Exited() <-chan struct{} {
	return p.exited
}

// Wait returns how the process ended.
func (p *Process) Wait() error {
	<-p.exited
	return p.err
}

// Stop kills the process, if it still runs, and waits for it.
func (p *Process) Stop() {
	_ = p.command.Process.Kill()
	<-p.exited
}

// Interrupt is Ctrl-C.
func (p *Process) Interrupt() error { return p.command.Process.Signal(syscall.SIGINT) }

// CPUTime returns the user and system time of all threads, past and present. It reads the process's CPU
// clock, which counts nanoseconds where /proc/PID/stat counts hundredths of a second.
func (p *Process) CPUTime() (time.Duration, error) {
	// This is how clock_getcpuclockid(3) names the clock.
	const clockKindBits, schedulerClock = 3, 2
	clock := int32(^p.command.Process.Pid<<clockKindBits | schedulerClock)
	var used unix.Timespec
	if err := unix.ClockGettime(clock, &used); err != nil {
		return 0, fmt.Errorf("read the CPU clock of %s: %w", p.command.Path, err)
	}
	return time.Duration(used.Nano()), nil
}

// ResidentBytes returns the process's RSS in two parts: its own memory, and pages of files. Those are nearly all its
// program, which the kernel maps far ahead of need, shares, and can drop. Neither has the kernel's socket buffers.
func (p *Process) ResidentBytes() (own, files int64, err error) {
	entry, err := procfs.NewProc(p.command.Process.Pid)
	if err != nil {
		return 0, 0, err
	}
	status, err := entry.NewStatus()
	return int64(status.RssAnon), int64(status.VmRSS - status.RssAnon), err
}

// WakeUps counts the times that the process's threads have gone to sleep.
func (p *Process) WakeUps() (total int64, err error) {
	threads, err := procfs.AllThreads(p.command.Process.Pid)
	for _, thread := range threads {
		status, statusErr := thread.NewStatus()
		total, err = total+int64(status.VoluntaryCtxtSwitches), errors.Join(err, statusErr)
	}
	return total, err
}

// TwoCores returns the first and last cores that this process may use. On a larger machine those are
// seldom two threads of one physical core.
func TwoCores() (first, last int, err error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return 0, 0, err
	}
	var cores []int
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	if len(cores) < 2 {
		return 0, 0, errors.New("two cores are needed, one for the server and one for its load")
	}
	return cores[0], cores[len(cores)-1], nil
}
