// Package sealed is the UDP floor's packet: a session number and a counter, then an AES-GCM ciphertext under
// that session's own key. It has no replay window and no reliability, which is what makes it a floor.
package sealed

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
)

const (
	// KeySize selects AES-128.
	KeySize = 16

	sessionSize = 4
	counterSize = 4
	headerSize  = sessionSize + counterSize
	nonceSize   = 12
)

// Ticket is what a player fetches over HTTP before it sends packets.
type Ticket struct {
	Session uint32 `json:"session"`
	Key     []byte `json:"key"`
}

// Side enters the nonce, so that the two directions can share a key.
type Side byte

// The two ends of a session.
const (
	Server Side = iota
	Player
)

var errTooShort = errors.New("packet is shorter than its header")

// Channel is one end of a session.
type Channel struct {
	cipher  cipher.AEAD
	session uint32
	sent    uint32
	side    Side
	nonce   [nonceSize]byte
}

// NewChannel returns side's end of the ticket's session.
func NewChannel(ticket Ticket, side Side) (*Channel, error) {
	block, err := aes.NewCipher(ticket.Key)
	if err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	return &Channel{cipher: gcm, session: ticket.Session, side: side}, nil
}

// SessionOf returns the session that a packet claims to belong to.
func SessionOf(packet []byte) (session uint32, ok bool) {
	if len(packet) < headerSize {
		return 0, false
	}
	return binary.LittleEndian.Uint32(packet), true
}

// Seal builds the next packet, overwriting buffer.
func (c *Channel) Seal(buffer, payload []byte) []byte {
	c.sent++
	header := binary.LittleEndian.AppendUint32(buffer[:0], c.session)
	header = binary.LittleEndian.AppendUint32(header, c.sent)
	return c.cipher.Seal(header, c.nonceFor(header, c.side), payload, nil)
}

// Open decrypts the other side's packet in place.
func (c *Channel) Open(packet []byte) ([]byte, error) {
	if len(packet) < headerSize {
		return nil, errTooShort
	}
	sender := Server
	if c.side == Server {
		sender = Player
	}
	header, ciphertext := packet[:headerSize], packet[headerSize:]
	return c.cipher.Open(ciphertext[:0], c.nonceFor(header, sender), ciphertext, nil)
}

// nonceFor uses the whole header, which authenticates it at no extra cost.
func (c *Channel) nonceFor(header []byte, sender Side) []byte {
	copy(c.nonce[:], header)
	c.nonce[headerSize] = byte(sender)
	return c.nonce[:]
}
