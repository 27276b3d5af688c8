package quicsock

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"strings"
	"sync"
	"time"
)

const (
	// A browser trusts a certificate by its hash only if it is P-256 and valid
	// for under two weeks. Each starts early, for clients whose clock is slow.
	renewEvery = 5 * 24 * time.Hour
	validAhead = 2 * 24 * time.Hour
	validFor   = renewEvery + 2*validAhead
)

// Certificates is a self-signed certificate that renews itself.
type Certificates struct {
	mutex sync.Mutex
	// next is announced before it is used, so that a ticket outlives a renewal.
	current, next *tls.Certificate
	renews        time.Time
}

func (c *Certificates) pair() (current, next *tls.Certificate, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	now := time.Now()
	if now.Sub(c.renews) > renewEvery {
		c.next, c.renews = nil, now
	}
	for err == nil && (c.next == nil || !now.Before(c.renews)) {
		if c.next != nil {
			c.renews = c.renews.Add(renewEvery)
		}
		c.current = c.next
		c.next, err = selfSigned(c.renews)
	}
	return c.current, c.next, err
}

// Get is for tls.Config.GetCertificate.
func (c *Certificates) Get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	current, _, err := c.pair()
	return current, err
}

// Hashes lists the certificates that a client may meet, as the fragment of a
// WebTransport URL: SHA-256 in hex, with commas between.
func (c *Certificates) Hashes() (string, error) {
	current, next, err := c.pair()
	if err != nil {
		return "", err
	}
	return hashOf(current.Certificate[0]) + "," + hashOf(next.Certificate[0]), nil
}

func hashOf(certificate []byte) string {
	hash := sha256.Sum256(certificate)
	return hex.EncodeToString(hash[:])
}

func selfSigned(from time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		NotBefore: from.Add(-validAhead), NotAfter: from.Add(validFor - validAhead),
		// Chromium refuses a certificate that has no extension at all.
		KeyUsage: x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: key}, err
}

// TrustHashes returns a client's configuration that accepts only the
// certificates that Hashes listed.
func TrustHashes(hashes string) *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if !strings.Contains(hashes, hashOf(state.PeerCertificates[0].Raw)) {
			return errors.New("the server's certificate is not the one that its ticket names")
		}
		return nil
	}}
}
