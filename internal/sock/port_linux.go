package sock

import (
	"math/bits"
	"net"
	"net/netip"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// batchHeader is the kernel's struct mmsghdr.
type batchHeader struct {
	unix.Msghdr
	length uint32
}

// batchSlot is what one header points to.
type batchSlot struct {
	address unix.RawSockaddrInet6
	vector  unix.Iovec
	stamp   stamp
	data    [MaxDatagram]byte
}

type batch struct {
	headers []batchHeader
	slots   []batchSlot
	used    int
}

func newBatch(size int) batch {
	made := batch{headers: make([]batchHeader, size), slots: make([]batchSlot, size)}
	for i := range size {
		slot := &made.slots[i]
		slot.vector.Base = &slot.data[0]
		slot.vector.SetLen(len(slot.data))
		made.headers[i].Msghdr = unix.Msghdr{Name: (*byte)(unsafe.Pointer(&slot.address)), Iov: &slot.vector, Iovlen: 1}
	}
	return made
}

func (b *batch) call(trap, fd uintptr, from, to int) (moved int, errno unix.Errno) {
	count, _, errno := unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(&b.headers[from])), uintptr(to-from), 0, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), 0
}

type linuxPort struct {
	fd      uintptr
	in, out batch
	// read counts the datagrams of the batch that were handed out.
	read     int
	received time.Time
	datagram Datagram
}

func (linuxLayer) Port(conn *net.UDPConn, size int) (Port, error) {
	fd, err := detach(conn)
	if err != nil {
		return nil, err
	}
	port := &linuxPort{fd: uintptr(fd), in: newBatch(size), out: newBatch(size)}
	port.rearm(size)
	return port, nil
}

// rearm resets what the kernel wrote in the first headers.
func (p *linuxPort) rearm(count int) {
	for i := range count {
		p.in.headers[i].Namelen = unix.SizeofSockaddrInet6
		p.in.slots[i].stamp.receiveWith(&p.in.headers[i].Msghdr)
	}
	p.in.used, p.read = 0, 0
}

func (p *linuxPort) Next() *Datagram {
	if used := p.in.used; p.read == used {
		p.rearm(used)
		// A short batch emptied the socket, which saves asking again.
		if used > 0 && used < len(p.in.headers) {
			return nil
		}
		if p.in.used, _ = p.in.call(unix.SYS_RECVMMSG, p.fd, 0, len(p.in.headers)); p.in.used == 0 {
			return nil
		}
		p.received = time.Now()
	}
	slot := &p.in.slots[p.read]
	p.datagram.Data = slot.data[:p.in.headers[p.read].length]
	p.datagram.From, p.datagram.Arrived = slot.source(), slot.stamp.arrival(p.received)
	p.read++
	return &p.datagram
}

func (p *linuxPort) SendTo(to netip.AddrPort, data []byte) {
	if p.out.used == len(p.out.headers) {
		p.Flush()
	}
	slot := &p.out.slots[p.out.used]
	slot.vector.SetLen(copy(slot.data[:], data))
	p.out.headers[p.out.used].Namelen = slot.aim(to)
	p.out.used++
}

func (p *linuxPort) Flush() {
	for done := 0; done < p.out.used; {
		sent, errno := p.out.call(unix.SYS_SENDMMSG, p.fd, done, p.out.used)
		if errno == unix.EAGAIN {
			break
		}
		// An error is one datagram's, such as for an address with no route.
		done += max(sent, 1)
	}
	p.out.used = 0
}

func (p *linuxPort) Close() { _ = unix.Close(int(p.fd)) }

func (s *batchSlot) inet4() *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(&s.address))
}

// The port is big-endian, and sim/layout refuses processors that are too.
func (s *batchSlot) source() netip.AddrPort {
	port := bits.ReverseBytes16(s.address.Port)
	if s.address.Family == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4(s.inet4().Addr), port)
	}
	return netip.AddrPortFrom(netip.AddrFrom16(s.address.Addr), port)
}

func (s *batchSlot) aim(to netip.AddrPort) (length uint32) {
	port := bits.ReverseBytes16(to.Port())
	switch {
	case !to.IsValid():
		return 0
	case to.Addr().Is4():
		*s.inet4() = unix.RawSockaddrInet4{Family: unix.AF_INET, Port: port, Addr: to.Addr().As4()}
		return unix.SizeofSockaddrInet4
	}
	s.address = unix.RawSockaddrInet6{Family: unix.AF_INET6, Port: port, Addr: to.Addr().As16()}
	return unix.SizeofSockaddrInet6
}
