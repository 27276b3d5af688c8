package lobby

import "github.com/tickwell/tickwell/server/internal/auth"

// Seat is where a player was sent.
type Seat struct {
	Key   Key
	Place auth.Place
}

type openMatch struct {
	Seat
	players []string
}

// Seated records a player's place in a running match.
func (l *Lobby) Seated(player string, place auth.Place) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.seat(player, place)
}

func (l *Lobby) seat(player string, place auth.Place) {
	if open := l.matches[place.Match]; open != nil && l.seats[player].Place != place {
		l.seats[player], open.players = Seat{Key: open.Key, Place: place}, append(open.players, player)
	}
}

// SeatOf returns where a player was last sent, if that room is still open.
func (l *Lobby) SeatOf(player string) (Seat, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	seat, found := l.seats[player]
	return seat, found
}

// Find returns the first seat of a match whose room has yet to close.
func (l *Lobby) Find(matchID string) (Seat, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if open := l.matches[matchID]; open != nil {
		return open.Seat, true
	}
	return Seat{}, false
}

// Forget drops the seats of a room that has closed.
func (l *Lobby) Forget(matchID string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, player := range l.matches[matchID].players {
		if l.seats[player].Place.Match == matchID {
			delete(l.seats, player)
		}
	}
	delete(l.matches, matchID)
}
