package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"
)

const certificateLifetime = 24 * time.Hour

// certificate is self-signed for the loopback address, so it is also its own authority.
type certificate struct {
	file, keyFile string
	authority     *x509.CertPool
}

func writeCertificate(dir string) (*certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "Tickwell benchmark"},
		IPAddresses:           []net.IP{net.ParseIP(loopback)},
		NotBefore:             time.Now(),
		NotAfter:              time.Now().Add(certificateLifetime),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	certificatePEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes})

	written := &certificate{
		file:      filepath.Join(dir, "certificate.pem"),
		keyFile:   filepath.Join(dir, "key.pem"),
		authority: x509.NewCertPool(),
	}
	written.authority.AppendCertsFromPEM(certificatePEM)
	return written, errors.Join(
		os.WriteFile(written.file, certificatePEM, 0o600),
		os.WriteFile(written.keyFile, keyPEM, 0o600),
	)
}
