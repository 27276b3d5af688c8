package sock

import (
	"cmp"
	"io"
	"net"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

var fastestLayer Layer = linuxLayer{}

// linuxLayer uses raw system calls, which do not tell Go's scheduler. That is
// safe because none of them can block.
type linuxLayer struct{}

// detach returns a copy of the connection's descriptor that Go's poller does not
// watch, and closes the connection. Otherwise each packet would wake a thread.
func detach(conn interface {
	syscall.Conn
	io.Closer
}) (fd int, err error) {
	defer conn.Close()
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	controlErr := raw.Control(func(original uintptr) {
		if err = unix.SetsockoptInt(int(original), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1); err == nil {
			fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0)
		}
	})
	return fd, cmp.Or(controlErr, err)
}

// stamp is the control message that SO_TIMESTAMPNS adds.
type stamp struct {
	header unix.Cmsghdr
	time   unix.Timespec
}

// maxStampAge bounds the harm when the wall clock, which stamps are on, is set.
const maxStampAge = 10 * time.Second

func (s *stamp) arrival(now time.Time) time.Duration {
	var age time.Duration
	if s.header.Type == unix.SCM_TIMESTAMPNS {
		age = min(max(time.Duration(now.UnixNano()-s.time.Nano()), 0), maxStampAge)
	}
	return now.Sub(epoch) - age
}

func (s *stamp) receiveWith(message *unix.Msghdr) {
	s.header.Type = 0
	message.Control = (*byte)(unsafe.Pointer(s))
	message.SetControllen(int(unsafe.Sizeof(*s)))
}

type linuxStream struct{ fd uintptr }

func (linuxLayer) Stream(conn *net.TCPConn) (Stream, error) {
	fd, err := detach(conn)
	if err != nil {
		return nil, err
	}
	return &linuxStream{fd: uintptr(fd)}, nil
}

func (s *linuxStream) Read(buf []byte) (int, time.Duration, error) {
	var stamp stamp
	vector := unix.Iovec{Base: unsafe.SliceData(buf)}
	vector.SetLen(len(buf))
	message := unix.Msghdr{Iov: &vector, Iovlen: 1}
	message.Control = (*byte)(unsafe.Pointer(&stamp))
	message.SetControllen(int(unsafe.Sizeof(stamp)))
	count, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, s.fd, uintptr(unsafe.Pointer(&message)), 0)
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, 0, nil
	case errno != 0:
		return 0, 0, errno
	case count == 0:
		return 0, 0, io.EOF
	}
	return int(count), stamp.arrival(time.Now()), nil
}

func (s *linuxStream) Write(data []byte) (int, error) {
	count, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, s.fd,
		uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_NOSIGNAL, 0, 0)
	switch errno {
	case 0:
		return int(count), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

func (s *linuxStream) Close() { _ = unix.Close(int(s.fd)) }
