package release

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/internal/files"
)

const ownerOnly = 0o600

// GenerateKey writes a private key to path, as PKCS #8, and its public key to
// path.pub. It replaces neither.
func GenerateKey(path string) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), files.FolderMode)); err != nil {
		return err
	}
	if err := createNew(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}), ownerOnly); err != nil {
		return err
	}
	if err := createNew(path+".pub", fmt.Appendf(nil, "%x\n", []byte(public)), files.FileMode); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func createNew(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and players may depend on it; choose another name", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

// readText takes a file as Notepad or PowerShell may have saved it.
func readText(path string) ([]byte, error) {
	data, err := files.Read(path, files.MaxKeyMiB)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

func readPrivateKey(path string) (ed25519.PrivateKey, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, isEd25519 := parsed.(ed25519.PrivateKey); isEd25519 {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is not an Ed25519 private key; name the file that `tickwell release keygen` wrote, without .pub", path)
}

// ReadPublicKeys returns the keys in .pub files, as update.Source takes them.
func ReadPublicKeys(paths []string) (keys []string, err error) {
	for _, path := range paths {
		text, err := readText(path)
		if err != nil {
			return nil, err
		}
		key, err := asset.ParseKey(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		keys = append(keys, hex.EncodeToString(key))
	}
	return keys, nil
}
