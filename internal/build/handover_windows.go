package build

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"unsafe"

	"golang.org/x/sys/windows"
)

// HandOver runs a built binary in this process's place: it gets the console's
// signals, ends if we do, and its exit code is ours. It returns only on failure.
func HandOver(binary string, arguments ...string) error {
	if err := killChildrenOnExit(); err != nil {
		return fmt.Errorf("tying %s to this process: %w", binary, err)
	}
	// The console interrupts both processes, and this one must outlast the other.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)

	command := exec.CommandContext(context.Background(), binary, arguments...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := command.Run(); command.ProcessState == nil {
		return fmt.Errorf("starting %s: %w", binary, err)
	}
	os.Exit(command.ProcessState.ExitCode())
	return nil
}

// killChildrenOnExit joins a job object whose only handle closes when we end.
func killChildrenOnExit() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}
