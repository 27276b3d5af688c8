package asset

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	manifestMagic  = "tickwell-manifest"
	manifestFormat = 1

	// MaxVersion is the largest number that JavaScript holds exactly.
	MaxVersion = 1<<53 - 1
	// MaxManifestSize bounds what a client reads before it can check a signature.
	MaxManifestSize = 20 << 10
	// maxAttached lets the list of a few hundred files travel with the manifest.
	maxAttached = 16 << 10
	// maxName limits the name of a game or a channel.
	maxName = 64
)

// ErrFormat is a manifest that a newer program wrote.
var ErrFormat = errors.New("update the program")

// Manifest is the signed head of a release. It is small whatever the release's
// size, so that every mirror can be asked for it at every start.
type Manifest struct {
	Game, Channel string
	Version       int64
	// List names the file that lists all the others. See [ParseFile].
	List Blob
	// Attached is a copy of that file as it is stored, or empty.
	Attached []byte

	signature []byte
}

// ManifestPath is where a mirror keeps a channel's manifest.
func ManifestPath(channel string) string { return channel + ".manifest" }

// signedText is all that the signature covers. Its first line keeps the
// signature from meaning anything in another format.
func (m *Manifest) signedText() []byte {
	return fmt.Appendf(nil, "%s %d\ngame %s\nchannel %s\nversion %d\nlist %s\n",
		manifestMagic, manifestFormat, m.Game, m.Channel, m.Version, m.List)
}

// Sign signs the manifest as it now is.
func (m *Manifest) Sign(key ed25519.PrivateKey) { m.signature = ed25519.Sign(key, m.signedText()) }

// SignedBy reports whether the signature is good for this key.
func (m *Manifest) SignedBy(key ed25519.PublicKey) bool {
	return ed25519.Verify(key, m.signedText(), m.signature)
}

// Encode returns the manifest's file. It leaves out an attached list that is long.
func (m *Manifest) Encode() []byte {
	file := fmt.Appendf(m.signedText(), "signature %x\n", m.signature)
	if len(m.Attached) > maxAttached {
		return file
	}
	return append(file, m.Attached...)
}

// ParseManifest reads a manifest's file. It does not check the signature.
func ParseManifest(file []byte) (*Manifest, error) {
	rest, whole := file, true
	field := func(name string) string {
		line, after, ended := bytes.Cut(rest, []byte("\n"))
		value, named := strings.CutPrefix(string(line), name+" ")
		rest, whole = after, whole && ended && named
		return value
	}
	if format, _ := strconv.Atoi(field(manifestMagic)); !whole || format < manifestFormat {
		return nil, errors.New("it is not a manifest")
	} else if format > manifestFormat {
		return nil, fmt.Errorf("the manifest has format %d, and this program reads format %d; %w", format, manifestFormat, ErrFormat)
	}
	manifest := &Manifest{Game: field("game"), Channel: field("channel")}
	var versionErr, listErr, signatureErr error
	manifest.Version, versionErr = strconv.ParseInt(field("version"), 10, 64)
	manifest.List, _, listErr = parseBlob(field("list"))
	manifest.signature, signatureErr = hex.DecodeString(field("signature"))
	manifest.Attached = rest
	if !whole || errors.Join(versionErr, listErr, signatureErr, CheckName(manifest.Game), CheckName(manifest.Channel)) != nil ||
		manifest.Version < 1 || manifest.Version > MaxVersion || manifest.List.PlainSize > MaxListSize ||
		len(rest) > 0 && (int64(len(rest)) != manifest.List.Size || sha256.Sum256(rest) != manifest.List.Hash) {
		return nil, errors.New("the manifest is damaged")
	}
	return manifest, nil
}

// CheckName refuses a game's or a channel's name that could not be part of a
// URL and a file name everywhere.
func CheckName(name string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	if len(name) > maxName || strings.Trim(name, allowed) != "" || CheckPath(name) != nil {
		return fmt.Errorf("%.70q cannot name a game or a channel; use 1 to %d of a-z, 0-9, - and _", name, maxName)
	}
	return nil
}

// ParseKey reads a public key as a .pub file holds it: 64 hexadecimal digits.
func ParseKey(text string) (ed25519.PublicKey, error) {
	key, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("a public key is the 64 hexadecimal digits in a .pub file")
	}
	return key, nil
}
