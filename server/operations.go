package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/certificates"
	"github.com/tickwell/tickwell/server/internal/monitor"
)

// DefaultMaxLateness is a whole turn at 20 ticks a second.
const DefaultMaxLateness = 50 * time.Millisecond

const (
	reportEvery = 10 * time.Second
	// acmeName is the folder, in the data folder, of the ACME account and its certificates.
	acmeName = "acme"
)

// Operations is what an operator sets: certificates, the admin token and load.
type Operations struct {
	// CertFile and KeyFile are a PEM pair for https, wss and WebTransport. They are
	// read again whenever they change.
	CertFile, KeyFile string
	// Domains get their certificates by ACME, which accepts the authority's terms.
	// Port 443 of each must reach the server.
	Domains []string
	// ACMEDirectory is the authority's URL, or empty for Let's Encrypt.
	ACMEDirectory, ACMEEmail string

	// AdminTokenFile is made if need be. By default it is admin-token in the data folder.
	AdminTokenFile string
	// MaxLateness is how late a loop with no spare time may keep running before it
	// gets no new rooms.
	MaxLateness time.Duration
}

// operations is the part of a server that operators see.
type operations struct {
	adminToken []byte
	monitor    *monitor.Monitor
	// certificates is nil with no TLS, or with the caller's own.
	certificates *certificates.Keeper
}

// openOperations runs before the ports are taken, so it may set Config.TLS.
func (s *Server) openOperations() error {
	settings := &s.config.Operations
	settings.AdminTokenFile = cmp.Or(settings.AdminTokenFile, filepath.Join(s.config.DataDir, adminTokenName))
	if settings.MaxLateness < 0 {
		return fmt.Errorf("the most lateness is %s; it cannot be negative", settings.MaxLateness)
	}
	s.monitor = monitor.New(&s.counters, cmp.Or(settings.MaxLateness, DefaultMaxLateness), s.config.Log)
	token, err := auth.LoadSecret(settings.AdminTokenFile)
	if err != nil {
		return fmt.Errorf("the admin token: %w", err)
	}
	s.adminToken = token
	return s.openCertificates(settings)
}

func (s *Server) openCertificates(settings *Operations) (err error) {
	fromFiles, fromAuthority := settings.CertFile != "", len(settings.Domains) > 0
	switch {
	case fromFiles != (settings.KeyFile != ""):
		return errors.New("a certificate file and its key file go together")
	case !fromFiles && !fromAuthority:
		return nil
	case fromFiles == fromAuthority || s.config.TLS != nil:
		return errors.New("the certificate can come from files, from a domain or from Config.TLS, but only from one")
	case fromFiles:
		s.certificates, err = certificates.FromFiles(settings.CertFile, settings.KeyFile, s.config.Log)
	default:
		cache := filepath.Join(s.config.DataDir, acmeName)
		if err = s.borrowCertificates(cache); err != nil {
			return err
		}
		s.certificates, err = certificates.FromAuthority(certificates.Authority{
			Domains: settings.Domains, Directory: settings.ACMEDirectory, Email: settings.ACMEEmail, CacheDir: cache,
		}, s.config.Log)
	}
	if err == nil {
		s.config.TLS = s.certificates.TLS
		s.monitor.Gauge("certificate_expiry_timestamp_seconds", "When the certificate expires, or 0 with none yet.", s.certificates.Expiry)
	}
	return err
}

// borrowCertificates copies those of the server that this one stands beside. That one
// holds the port, so this one could not answer a challenge.
func (s *Server) borrowCertificates(cache string) error {
	if s.config.Cluster.Beside == "" {
		return nil
	}
	theirs := filepath.Join(s.config.Cluster.Beside, acmeName)
	// It may have none, or have been retired.
	entries, _ := os.ReadDir(theirs)
	err := os.MkdirAll(cache, 0o700)
	for _, entry := range entries {
		_, copyErr := borrow(filepath.Join(theirs, entry.Name()), filepath.Join(cache, entry.Name()))
		err = cmp.Or(err, copyErr)
	}
	return err
}

func (s *Server) runOperations(ctx context.Context) {
	s.config.Log.Info("the dashboard is at /admin/", "token_file", s.config.Operations.AdminTokenFile)
	if s.certificates != nil {
		// An order may take minutes, and stopping does not wait for it.
		go s.certificates.Run(ctx)
	}
	go s.monitor.Run(ctx)
	s.reportCounters(ctx)
}

// reportCounters logs what has risen, so that a flood costs one line and not one
// for each packet.
func (s *Server) reportCounters(ctx context.Context) {
	reported := map[string]uint64{}
	for ctx.Err() == nil {
		select {
		case <-time.After(reportEvery):
		case <-ctx.Done():
		}
		var risen []any
		note := func(name string, count uint64) {
			if count > reported[name] {
				risen = append(risen, name, count-reported[name])
			}
			reported[name] = count
		}
		for name, count := range s.counters.All() {
			note(name, count)
		}
		for code, count := range s.counters.Refusals {
			note("refused_"+string(code), count)
		}
		if len(risen) > 0 {
			s.config.Log.Info("counted", risen...)
		}
	}
}
