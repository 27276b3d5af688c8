// Package rawsock uses sockets through non-blocking system calls, outside Go's netpoller, so that a packet's
// arrival wakes nobody. The calls cannot block, so they also skip the scheduler's bookkeeping.
package rawsock

import (
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Socket is a non-blocking descriptor.
type Socket int

// Detach takes conn's socket out of the netpoller by duplicating the descriptor and closing conn.
func Detach(conn net.Conn) (Socket, error) {
	defer func() { _ = conn.Close() }()
	owner, ok := conn.(syscall.Conn)
	if !ok {
		return 0, fmt.Errorf("a %T has no descriptor", conn)
	}
	raw, err := owner.SyscallConn()
	if err != nil {
		return 0, err
	}
	var duplicate int
	var duplicateErr error
	err = raw.Control(func(descriptor uintptr) {
		duplicate, duplicateErr = unix.FcntlInt(descriptor, unix.F_DUPFD_CLOEXEC, 0)
	})
	return Socket(duplicate), errors.Join(err, duplicateErr)
}

// Receive returns the part of buffer that it filled, which is empty when nothing is waiting.
func (s Socket) Receive(buffer []byte) ([]byte, error) {
	size, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(s),
		uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), 0, 0, 0)
	return filled(buffer, size, errno)
}

func filled(buffer []byte, size uintptr, errno syscall.Errno) ([]byte, error) {
	switch {
	case errno == unix.EAGAIN:
		return nil, nil
	case errno != 0:
		return nil, errno
	case size == 0:
		return nil, io.EOF
	}
	return buffer[:size], nil
}

// Send writes all of message to a connected socket. Nothing is queued: a full socket is an error.
func (s Socket) Send(message []byte) error {
	size, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s),
		uintptr(unsafe.Pointer(&message[0])), uintptr(len(message)), unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return errno
	}
	if int(size) < len(message) {
		return io.ErrShortWrite
	}
	return nil
}

// Close releases the descriptor.
func (s Socket) Close() error {
	return unix.Close(int(s))
}
