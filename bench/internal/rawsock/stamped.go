package rawsock

import (
	"errors"
	"net"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Stamped is a socket whose reads say when the kernel received the data, however late they are made.
type Stamped struct {
	Socket
}

// DetachStamped is Detach with arrival times turned on.
func DetachStamped(conn net.Conn) (Stamped, error) {
	socket, err := Detach(conn)
	if err != nil {
		return Stamped{}, err
	}
	if err := unix.SetsockoptInt(int(socket), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1); err != nil {
		return Stamped{}, errors.Join(err, socket.Close())
	}
	return Stamped{socket}, nil
}

// ReceiveStamped is Receive with the arrival time. On TCP that is the time of the last segment read.
func (s Stamped) ReceiveStamped(buffer []byte) ([]byte, time.Time, error) {
	var control struct {
		header  unix.Cmsghdr
		arrival unix.Timespec
	}
	vector := unix.Iovec{Base: &buffer[0]}
	vector.SetLen(len(buffer))
	message := unix.Msghdr{Iov: &vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&control))}
	message.SetControllen(int(unsafe.Sizeof(control)))

	size, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, uintptr(s.Socket), uintptr(unsafe.Pointer(&message)), 0)
	data, err := filled(buffer, size, errno)
	if control.header.Type != unix.SCM_TIMESTAMPNS {
		// Data that was queued before the option took effect has no stamp.
		return data, time.Now(), err
	}
	return data, time.Unix(control.arrival.Unix()), err
}
