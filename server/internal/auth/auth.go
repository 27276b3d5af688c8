// Package auth issues and checks guests' tokens and seats' tickets. Both are
// JWTs under keys derived from the server's secret, so checking needs no state.
package auth

import (
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
)

const (
	guestLife = 365 * 24 * time.Hour
	// ticketLife need not cover a match: a seat's holder can ask for another.
	ticketLife = 10 * time.Minute
)

var method = jwt.SigningMethodHS256

// Authority holds the keys. Each use has its own, so that a ticket is never
// taken for a token.
type Authority struct {
	guestKey, ticketKey []byte
	// Now is the clock that expiry is measured on.
	Now func() time.Time
}

// New derives the keys from a secret.
func New(secret []byte) *Authority {
	derive := func(use string) []byte {
		// A key of this size cannot fail.
		key, _ := hkdf.Key(sha256.New, secret, nil, use, sha256.Size)
		return key
	}
	return &Authority{guestKey: derive("guest"), ticketKey: derive("ticket"), Now: time.Now}
}

// Player is who a token stands for.
type Player struct {
	ID   string `json:"player"`
	Name string `json:"name"`
}

// Place is what a ticket admits to.
type Place struct {
	Node  string `json:"node"`
	Loop  int    `json:"loop"`
	Match string `json:"match"`
	room.Pass
	Version string `json:"version"`
	Content string `json:"content,omitempty"`
}

type guestClaims struct {
	jwt.RegisteredClaims
	Player
}

type ticketClaims struct {
	jwt.RegisteredClaims
	Place
}

func (a *Authority) expiring(life time.Duration) jwt.RegisteredClaims {
	return jwt.RegisteredClaims{ExpiresAt: jwt.NewNumericDate(a.Now().Add(life))}
}

func (a *Authority) parse(token string, claims jwt.Claims, key []byte) error {
	_, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{method.Alg()}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(a.Now))
	return err
}

// Token signs a player in.
func (a *Authority) Token(player Player) (string, error) {
	return jwt.NewWithClaims(method, guestClaims{a.expiring(guestLife), player}).SignedString(a.guestKey)
}

// CheckToken returns the token's player.
func (a *Authority) CheckToken(token string) (Player, *match.Refusal) {
	var claims guestClaims
	if a.parse(token, &claims, a.guestKey) != nil {
		return Player{}, match.Refuse(match.CodeBadToken, "the token is missing, expired or not this server's; sign in again")
	}
	return claims.Player, nil
}

// Ticket returns a JWT in two parts. The signature is the ticket's secret: over
// UDP a client proves that it has it without ever sending it.
func (a *Authority) Ticket(place Place) (ticket string, secret []byte, err error) {
	ticket, err = jwt.NewWithClaims(method, ticketClaims{a.expiring(ticketLife), place}).SigningString()
	return ticket, a.Secret(ticket), err
}

// Secret returns what the secret of a ticket must be.
func (a *Authority) Secret(ticket string) []byte {
	// Signing fails only for a key of the wrong type.
	secret, _ := method.Sign(ticket, a.ticketKey)
	return secret
}

// CheckTicket returns the ticket's place.
func (a *Authority) CheckTicket(ticket string, secret []byte) (Place, *match.Refusal) {
	var claims ticketClaims
	switch err := a.parse(ticket+"."+base64.RawURLEncoding.EncodeToString(secret), &claims, a.ticketKey); {
	case errors.Is(err, jwt.ErrTokenExpired):
		return Place{}, match.Refuse(match.CodeTicketExpired, "the ticket has expired; ask for a new one")
	case err != nil:
		return Place{}, match.Refuse(match.CodeBadTicket, "the ticket or its secret is not this server's")
	}
	return claims.Place, nil
}
