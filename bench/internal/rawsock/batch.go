package rawsock

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Address is an IPv4 address and port as the kernel holds them.
type Address = unix.RawSockaddrInet4

// Datagram is one slot of a Batch.
type Datagram struct {
	Address Address
	Data    []byte
}

// Batch moves many datagrams in one system call. Use each Batch for one direction only.
type Batch struct {
	socket    Socket
	datagrams []Datagram
	vectors   []unix.Iovec
	headers   []unix.Mmsghdr
	queued    int
}

// NewBatch makes room for count datagrams of up to size bytes.
func NewBatch(socket Socket, count, size int) *Batch {
	batch := &Batch{
		socket:    socket,
		datagrams: make([]Datagram, count),
		vectors:   make([]unix.Iovec, count),
		headers:   make([]unix.Mmsghdr, count),
	}
	for index := range count {
		datagram, vector := &batch.datagrams[index], &batch.vectors[index]
		datagram.Data = make([]byte, size)
		vector.Base = &datagram.Data[0]
		vector.SetLen(size)
		batch.headers[index].Hdr = unix.Msghdr{
			Name:    (*byte)(unsafe.Pointer(&datagram.Address)),
			Namelen: unix.SizeofSockaddrInet4,
			Iov:     vector,
			Iovlen:  1,
		}
	}
	return batch
}

// Drain passes every waiting datagram to handle, which must not keep it.
func (b *Batch) Drain(handle func(*Datagram)) error {
	for {
		count, err := b.transfer(unix.SYS_RECVMMSG, b.headers)
		for index := range count {
			datagram := &b.datagrams[index]
			datagram.Data = datagram.Data[:b.headers[index].Len]
			handle(datagram)
		}
		if count < len(b.headers) {
			return err
		}
	}
}

// Queue copies data into the batch, and flushes the batch when that fills it.
func (b *Batch) Queue(address Address, data []byte) error {
	datagram := &b.datagrams[b.queued]
	datagram.Address = address
	b.vectors[b.queued].SetLen(copy(datagram.Data, data))
	b.queued++
	if b.queued < len(b.headers) {
		return nil
	}
	return b.Flush()
}

// Flush sends what is queued. Datagrams that do not fit in the socket's buffer are lost.
func (b *Batch) Flush() error {
	unsent := b.headers[:b.queued]
	b.queued = 0
	for len(unsent) > 0 {
		count, err := b.transfer(unix.SYS_SENDMMSG, unsent)
		if count == 0 {
			return err
		}
		unsent = unsent[count:]
	}
	return nil
}

func (b *Batch) transfer(call uintptr, headers []unix.Mmsghdr) (int, error) {
	count, _, errno := unix.RawSyscall6(call, uintptr(b.socket),
		uintptr(unsafe.Pointer(&headers[0])), uintptr(len(headers)), 0, 0, 0)
	switch errno {
	case 0:
		return int(count), nil
	case unix.EAGAIN:
		return 0, nil
	default:
		return 0, errno
	}
}
