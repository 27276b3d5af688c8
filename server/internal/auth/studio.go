package auth

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

const (
	// minSharedKey is the size of HS256's hash, which RFC 7518 asks for.
	minSharedKey = 32
	maxSubject   = 128
	maxRating    = 1e9
	// clockSkew is how far the studio's clock may be from ours.
	clockSkew = time.Minute
)

// Studio checks the JWTs of a studio's own back end.
type Studio struct {
	key      any
	parser   *jwt.Parser
	audience string
}

type studioClaims struct {
	jwt.RegisteredClaims
	api.Profile
	Rating *float64 `json:"rating"`
	Data   []byte   `json:"data"`
}

// NewStudio takes a public key in PEM, or else a shared secret.
func NewStudio(keyText []byte, audience string) (*Studio, error) {
	key, methods, err := parseKey(bytes.TrimSpace(bytes.TrimPrefix(keyText, []byte("\uFEFF"))))
	if err != nil {
		return nil, err
	}
	options := []jwt.ParserOption{jwt.WithValidMethods(methods), jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew)}
	if audience != "" {
		options = append(options, jwt.WithAudience(audience))
	}
	return &Studio{key: key, parser: jwt.NewParser(options...), audience: audience}, nil
}

// parseKey never takes something public for a shared secret, which anyone could sign with.
func parseKey(text []byte) (key any, methods []string, err error) {
	block, _ := pem.Decode(text)
	switch {
	case block != nil && block.Type == "PUBLIC KEY":
		key, err = x509.ParsePKIXPublicKey(block.Bytes)
	case bytes.Contains(text, []byte("-----")) || bytes.ContainsFunc(text, unicode.IsControl) ||
		bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("ssh-")):
		return nil, nil, errors.New(`it is neither one line of shared secret nor a PEM block of the type "PUBLIC KEY"`)
	case len(text) < minSharedKey:
		return nil, nil, fmt.Errorf("a shared secret needs at least %d bytes", minSharedKey)
	default:
		return text, []string{"HS256", "HS384", "HS512"}, nil
	}
	switch key.(type) {
	case *rsa.PublicKey:
		return key, []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512"}, nil
	case *ecdsa.PublicKey:
		return key, []string{"ES256", "ES384", "ES512"}, nil
	case ed25519.PublicKey:
		return key, []string{"EdDSA"}, nil
	}
	return nil, nil, errors.Join(errors.New("the public key is not RSA, ECDSA or Ed25519"), err)
}

// Check returns the account that a JWT describes. Its profile is yet to be checked.
func (s *Studio) Check(token string) (api.Account, *match.Refusal) {
	var claims studioClaims
	if _, err := s.parser.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return s.key, nil }); err != nil {
		return api.Account{}, match.Refuse(match.CodeBadCredential, "the JWT is refused: %v", err)
	}
	// A JWT that names its audience may be meant for another service with the same key.
	if s.audience == "" && len(claims.Audience) > 0 {
		return api.Account{}, match.Refuse(match.CodeBadCredential, `the JWT is refused: it has an "aud", and the server has no --jwt-audience`)
	}
	account, err := StudioAccount(claims.Subject, claims.Profile, claims.Data)
	if rating := claims.Rating; rating != nil && math.Abs(*rating) > maxRating {
		err = fmt.Errorf("its rating is beyond %g", maxRating)
	} else if rating != nil {
		account.Rating = new(int32(math.Round(*rating)))
	}
	if err != nil {
		return api.Account{}, match.Refuse(match.CodeBadCredential, "the JWT is refused: %v", err)
	}
	return account, nil
}

// StudioAccount is a player whom the studio knows by an id of its own.
func StudioAccount(id string, profile api.Profile, data []byte) (api.Account, error) {
	switch {
	case id == "" || len(id) > maxSubject || strings.ContainsFunc(id, unicode.IsControl):
		return api.Account{}, fmt.Errorf("the player's id must be 1 to %d bytes of text", maxSubject)
	case len(data) > api.MaxJoinData:
		return api.Account{}, fmt.Errorf("the join data has %d bytes, and the limit is %d", len(data), api.MaxJoinData)
	}
	return api.Account{ID: "studio:" + id, Profile: profile, Registered: true, Named: profile.Name != "", Data: data}, nil
}
