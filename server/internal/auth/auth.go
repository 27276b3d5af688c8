// Package auth finds out who a player is, and issues and checks players' tokens and
// seats' tickets. Both are JWTs under keys derived from the server's secret, so
// checking needs no state.
package auth

import (
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/room"
)

const (
	// guestLife is long because a guest has no other way to prove who it is.
	guestLife = 10 * 365 * 24 * time.Hour
	// registeredLife is how long a studio's word on a player is taken.
	registeredLife = 24 * time.Hour
	proofLife      = 30 * time.Minute
	// ticketLife need not cover a match: a seat's holder can ask for another.
	ticketLife = 10 * time.Minute
)

var method = jwt.SigningMethodHS256

// Authority holds the keys. Each use has its own, so that a ticket is never
// taken for a token.
type Authority struct {
	tokenKey, ticketKey, proofKey []byte
	// BackEndToken is the same on all servers that share a secret.
	BackEndToken string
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
	return &Authority{
		tokenKey: derive("token"), ticketKey: derive("ticket"), proofKey: derive("proof"),
		BackEndToken: hex.EncodeToString(derive("back end")), Now: time.Now,
	}
}

// Place is what a ticket admits to.
type Place struct {
	Node  string `json:"node"`
	Loop  int    `json:"loop"`
	Match string `json:"match"`
	room.Pass
	Version string `json:"version"`
	Content string `json:"content,omitempty"`
	// Origin is the page that asked for the ticket, which the API allowed.
	Origin string `json:"origin,omitempty"`
}

type tokenClaims struct {
	jwt.RegisteredClaims
	Account api.Account `json:"account"`
}

type proofClaims struct {
	jwt.RegisteredClaims
	Facts any `json:"facts"`
}

type ticketClaims struct {
	jwt.RegisteredClaims
	Place
}

func (a *Authority) expiring(life time.Duration) jwt.RegisteredClaims {
	return jwt.RegisteredClaims{ExpiresAt: jwt.NewNumericDate(a.Now().Add(life))}
}

func (a *Authority) parse(token string, claims jwt.Claims, key []byte, grace time.Duration) error {
	_, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{method.Alg()}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(a.Now), jwt.WithLeeway(grace))
	return err
}

// sign cannot fail: the claims are plain data, and the key is of the right type.
func sign(claims jwt.Claims, key []byte) string {
	token, _ := jwt.NewWithClaims(method, claims).SignedString(key)
	return token
}

// Token signs a player in.
func (a *Authority) Token(account api.Account) string {
	if account.Registered {
		return sign(tokenClaims{a.expiring(registeredLife), account}, a.tokenKey)
	}
	return sign(tokenClaims{a.expiring(guestLife), account}, a.tokenKey)
}

// Reissue puts a changed account in place of a checked token's. Only a guest's then
// lasts longer, or a player whom the studio has shut out could stay in for ever.
func (a *Authority) Reissue(token string, account api.Account) string {
	if !account.Registered {
		return a.Token(account)
	}
	var claims tokenClaims
	_ = a.parse(token, &claims, a.tokenKey, 0)
	claims.Account = account
	return sign(claims, a.tokenKey)
}

// CheckToken returns the token's account.
func (a *Authority) CheckToken(token string) (api.Account, *match.Refusal) {
	return a.checkToken(token, 0)
}

// CheckSeatedToken is for a player who only wants a held seat back. It takes a token
// that has expired since the match began.
func (a *Authority) CheckSeatedToken(token string) (api.Account, *match.Refusal) {
	return a.checkToken(token, room.MaxLength)
}

func (a *Authority) checkToken(token string, grace time.Duration) (api.Account, *match.Refusal) {
	var claims tokenClaims
	if a.parse(token, &claims, a.tokenKey, grace) != nil || claims.Account.ID == "" {
		return api.Account{}, match.Refuse(match.CodeBadToken, "the token is missing, expired or not this server's; sign in again")
	}
	return claims.Account, nil
}

// Proof signs facts for a client to hand back.
func (a *Authority) Proof(facts any) string {
	return sign(proofClaims{a.expiring(proofLife), facts}, a.proofKey)
}

// CheckProof fills in a pointer to facts, which are to be believed only if it is valid.
func (a *Authority) CheckProof(proof string, facts any) (valid bool) {
	return a.parse(proof, &proofClaims{Facts: facts}, a.proofKey, 0) == nil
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

// CheckTicket returns the ticket's place, even with the refusal of an expired one.
func (a *Authority) CheckTicket(ticket string, secret []byte) (Place, *match.Refusal) {
	var claims ticketClaims
	switch err := a.parse(ticket+"."+base64.RawURLEncoding.EncodeToString(secret), &claims, a.ticketKey, 0); {
	case errors.Is(err, jwt.ErrTokenExpired):
		return claims.Place, match.Refuse(match.CodeTicketExpired, "the ticket has expired; ask for a new one")
	case err != nil:
		return Place{}, match.Refuse(match.CodeBadTicket, "the ticket or its secret is not this server's")
	}
	return claims.Place, nil
}
