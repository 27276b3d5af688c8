// Package seal makes UDP private and authentic, as docs/protocol.md specifies.
// A client proves that it has a ticket's secret, both sides add fresh
// randomness, and the key derived from all three seals every later datagram.
// So no restart and no reuse of a ticket ever reuses a nonce.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"github.com/tickwell/tickwell/match/wire"
)

// The first byte of a datagram.
const (
	// kindHello is the protocol version, the client's random, the ticket, a proof.
	kindHello byte = iota + 1
	// kindAccept is the session's id, the server's random, a proof.
	kindAccept
	// The rest are the session's id, a sequence number, and a sealed payload.
	kindData
	kindChallenge
	kindResponse
)

const (
	randomSize    = 16
	proofSize     = 16
	keySize       = 16
	tagSize       = 16
	challengeSize = 8
	sealedPrefix  = 1 + 4 + 4
	helloPrefix   = 1 + 1 + randomSize
	acceptSize    = 1 + 4 + randomSize + proofSize
)

// Overhead is what sealing adds to a packet.
const Overhead = sealedPrefix + tagSize

// MaxDatagram is the longest datagram that either side sends.
const MaxDatagram = wire.MaxDatagram + Overhead

var (
	errForged   = errors.New("the datagram is not authentic")
	errReplayed = errors.New("the datagram was received before")
)

// prove authenticates a hello or an accept, whose first byte tells them apart.
func prove(secret, message, clientRandom []byte) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write(message)
	mac.Write(clientRandom)
	return mac.Sum(nil)[:proofSize]
}

func proven(secret, datagram, clientRandom []byte) bool {
	split := len(datagram) - proofSize
	return hmac.Equal(datagram[split:], prove(secret, datagram[:split], clientRandom))
}

// side is the first byte of a nonce. It lets both directions share one key,
// which halves the memory that a packet touches.
type side byte

const (
	clientSide side = iota
	serverSide
)

// session seals and opens one connection's datagrams.
type session struct {
	aead     cipher.AEAD
	id       uint32
	side     side
	nonce    [12]byte
	next     uint64
	received replayWindow
}

// newSession takes the accept without its proof.
func newSession(side side, secret, clientRandom, accept []byte) session {
	// None of these can fail with a key of this size.
	key, _ := hkdf.Key(sha256.New, secret, clientRandom, string(accept), keySize)
	block, _ := aes.NewCipher(key)
	aead, _ := cipher.NewGCM(block)
	return session{aead: aead, id: binary.LittleEndian.Uint32(accept[1:]), side: side}
}

// nonceFor holds the kind and the number, so the tag covers them too.
func (s *session) nonceFor(from side, kind byte, number uint64) []byte {
	s.nonce[0], s.nonce[1] = byte(from), kind
	binary.LittleEndian.PutUint64(s.nonce[4:], number)
	return s.nonce[:]
}

func (s *session) seal(buf []byte, kind byte, payload []byte) []byte {
	buf = binary.LittleEndian.AppendUint32(append(buf, kind), s.id)
	buf = binary.LittleEndian.AppendUint32(buf, uint32(s.next))
	s.next++
	return s.aead.Seal(buf, s.nonceFor(s.side, kind, s.next-1), payload, nil)
}

// open decrypts in place, and says whether the datagram is the newest so far.
func (s *session) open(datagram []byte) (payload []byte, newest bool, err error) {
	number := s.received.expand(binary.LittleEndian.Uint32(datagram[5:]))
	sealed := datagram[sealedPrefix:]
	payload, err = s.aead.Open(sealed[:0], s.nonceFor(s.side^1, datagram[0], number), sealed, nil)
	if err != nil {
		return nil, false, errForged
	}
	// The window moves only now; otherwise a forged number could push real
	// datagrams out of it.
	newest = number >= s.received.next
	if !s.received.admit(number) {
		return nil, false, errReplayed
	}
	return payload, newest, nil
}

func isSealed(datagram []byte) bool {
	return len(datagram) >= Overhead && datagram[0] >= kindData && datagram[0] <= kindResponse
}
